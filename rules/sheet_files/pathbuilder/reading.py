import re
from collections.abc import Iterator

from rules.sheet_files.belongings import coins, distinct, gear, spell_list
from rules.sheet_files.format import JsonFormat
from rules.sheet_files.node import Node
from rules.sheet_files.pathbuilder import checks, magic
from rules.sheet_files.pathbuilder.build import PathfinderBuild
from rules.sheet_files.pathbuilder.strikes import strikes
from rules.sheet_files.sheet import OutsideSheet, Resistance

_RESISTANCE = re.compile(r"([a-z]+) (\d{1,3})")


def _matches(top: Node) -> bool:
    return _unwrapped(top).has("abilities", "proficiencies", "ancestry")


def _unwrapped(top: Node) -> Node:
    return top["build"] if top.has("build") else top


def _read(top: Node) -> OutsideSheet:
    file = _unwrapped(top)
    build, attributes = PathfinderBuild(file), file["attributes"]
    each_level = (
        attributes["classhp"].whole() + attributes["bonushpPerLevel"].whole(0) + build.modifiers["con"]
    )
    hp = attributes["ancestryhp"].whole() + attributes["bonushp"].whole(0) + each_level * build.level
    skills, saves, spell_attack = checks.skills(build), checks.saves(build), magic.spell_attack(build)
    initiative = checks.initiative(build, skills["perception"].total)
    attacks, slots, resistances = tuple(strikes(build)), magic.slots(build), tuple(_resistances(build))
    _note_the_rest(build)
    return OutsideSheet(
        source="Pathbuilder",
        game="pf2e",
        name=file["name"].text(),
        level=build.level,
        classes=" / ".join(distinct((file["class"].text(), file["dualClass"].text()))),
        ancestry=file["ancestry"].text(),
        abilities=build.scores,
        ac=file["acTotal.acTotal"].within(0, 99),
        max_hp=hp,
        hp=hp,
        speed=attributes["speed"].whole(0) + attributes["speedBonus"].whole(0) or None,
        initiative=initiative,
        skills=skills,
        saves=saves,
        attacks=attacks,
        spells=spell_list(magic.spells(build)),
        spell_attack=spell_attack,
        spell_dc=None if spell_attack is None else 10 + spell_attack,
        slots=slots,
        focus=magic.focus(build),
        resistances=resistances,
        features=build.features,
        gear=gear(
            [
                ((item["display"] or item["name"]).text(), item["qty"])
                for item in (*file["weapons"], *file["armor"])
            ]
            + [(item.at(0).text(), item.at(1)) for item in file["equipment"]]
        ),
        coins=coins(file["money"]),
        xp=file["xp"].whole(0),
        not_carried=build.omissions.sentences(),
    )


def _resistances(build: PathfinderBuild) -> Iterator[Resistance]:
    for resistance in build.file["resistances"]:
        if found := _RESISTANCE.fullmatch(resistance.text().lower()):
            yield Resistance("resistant", found[1], int(found[2]))
        else:
            build.omissions.add(f"The resistance {resistance.text()} isn't counted.")


def _note_the_rest(build: PathfinderBuild) -> None:
    file, omissions = build.file, build.omissions
    build.note_other_mods()
    if not file.has("mods"):
        omissions.add("This older export has no bonuses from items to skills or Perception. Export it again.")
    if shield := file["acTotal.shieldBonus"].whole(0):
        omissions.add(f"AC leaves out the {shield:+} of a raised shield.")
    if file["spellCasters"]:
        omissions.add("The file names spells without their damage, so they have no attacks.")
    companions = (*file["pets"], *file["familiars"])
    omissions.name("Companions need sheets of their own", (pet["name"].text() for pet in companions))


PATHBUILDER = JsonFormat("Pathbuilder 2e JSON", _matches, _read)
