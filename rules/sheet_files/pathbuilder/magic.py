"""Spells, slots and focus points."""

from collections import Counter
from collections.abc import Iterator

from rules.sheet_files.belongings import pool
from rules.sheet_files.node import Node
from rules.sheet_files.pathbuilder.build import PathfinderBuild
from rules.sheet_files.sheet import Spell, Supply


def spells(build: PathfinderBuild) -> Iterator[Spell]:
    for caster in build.file["spellCasters"]:
        for rank in (*caster["spells"], *caster["prepared"]):
            yield from (Spell(name.text(), rank["spellLevel"].within(0, 10)) for name in rank["list"])
    for source in _focus_sources(build):
        yield from (Spell(name.text(), 0) for name in source["focusCantrips"])
        # A focus spell is cast at half its caster's level.
        yield from (Spell(name.text(), (build.level + 1) // 2) for name in source["focusSpells"])


def slots(build: PathfinderBuild) -> dict[int, Supply]:
    counts: Counter[int] = Counter()
    casters = [caster for caster in build.file["spellCasters"] if not caster["innate"].flag()]
    for caster in casters:
        counts.update({rank: caster["perDay"].at(rank).within(0, 99, 0) for rank in range(1, 11)})
    if len(casters) > 1:
        build.omissions.name(
            "These have their slots added together, and the spell attack and DC of the best",
            (caster["name"].text() for caster in casters),
        )
    return {rank: pool(count) for rank, count in counts.items() if count}


def focus(build: PathfinderBuild) -> Supply | None:
    """An older file counts the points beside each source of spells."""
    sources = [*build.file["spellCasters"], *_focus_sources(build), build.file["focus"]]
    points = build.file["focusPoints"].whole(0) or sum(source["focusPoints"].whole(0) for source in sources)
    return pool(min(points, 3)) if points > 0 else None


def spell_attack(build: PathfinderBuild) -> int | None:
    attacks = [
        build.modifiers.get(caster["ability"].text(), 0) + build.training(caster["proficiency"])
        for caster in build.file["spellCasters"]
    ] + [
        source["abilityBonus"].whole(0) + build.training(source["proficiency"]) + source["itemBonus"].whole(0)
        for source in _focus_sources(build)
        if source["proficiency"]
    ]
    return max(attacks, default=None)


def _focus_sources(build: PathfinderBuild) -> list[Node]:
    traditions = [found for name, found in build.file["focus"].fields().items() if name != "focusPoints"]
    return [source for tradition in traditions for source in tradition.fields().values()]
