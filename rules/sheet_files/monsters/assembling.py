"""Completes a monster from its traits, actions and defences. Only names and numbers are kept."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.names import fold
from rules.sheet_files.monsters.attacks import read_attacks
from rules.sheet_files.monsters.defences import Kind, defences
from rules.sheet_files.monsters.entries import ACTIONS, LAIR, LEGENDARY, LORE, BlockEntry
from rules.sheet_files.monsters.monster import Monster, MonsterAttack
from rules.sheet_files.monsters.spells import MonsterCasting
from rules.sheet_files.sheet import Resistance, Uses
from rules.wording import listed

_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight")
_MULTIATTACK = re.compile(
    rf"makes ({'|'.join(_COUNTS)}) (?:[\w-]+ ){{0,3}}attacks(?::|, using|(?: with its \w+)?\.)"
)
_USUAL_LEGENDARY_ACTIONS = 3


def with_defences(monster: Monster, listings: Iterable[tuple[Kind, str]]) -> Monster:
    always, details, notes = [], dict(monster.details), list(monster.not_carried)
    for kind, listing in listings:
        for each in defences(kind, listing):
            if isinstance(each, Resistance):
                always.append(each)
            else:
                label = f"Sometimes {kind} to"
                details[label] = "; ".join(filter(None, (details.get(label), each)))
                notes.append(f"Being {kind} to “{each}” isn't applied. Change that damage by hand.")
    return replace(monster, resistances=tuple(always), details=details, not_carried=tuple(notes))


def with_entries(monster: Monster, entries: Iterable[BlockEntry], casting: MonsterCasting) -> Monster:
    entries = [_with_name(each) for each in entries if each.section != LORE]
    notes, partial, unrolled = list(monster.not_carried), [], []
    attacks: dict[str, MonsterAttack] = {}
    uses: dict[str, Uses] = {}
    if any(each.section == LAIR for each in entries):
        notes.append("Its lair actions are left out.")
    if legendary := _legendary(entries):
        uses[legendary.name] = legendary
        notes.append(f"Give back its legendary actions on its turn, with [restore {LEGENDARY}].")
    named = [each for each in entries if each.name and each.section != LAIR]
    for each in entries:
        casting.read(each.text)
    for entry, own in _with_uses(named, notes):
        reading = read_attacks(entry.name, entry.text)
        uses |= {own.name: own} if own else {}
        notes += reading.notes
        if not reading.attacks and "spellcasting" not in entry.name.lower():
            unrolled.append(entry.name)
        elif reading.attacks and not reading.whole:
            partial.append(entry.name)
        cost = (own.name, 1) if own else (LEGENDARY, _cost(entry)) if entry.section == LEGENDARY else None
        for attack in reading.attacks:
            name = attack.name if fold(attack.name) not in attacks else f"{attack.name} {len(attacks) + 1}"
            paid = None if attack.quick else cost  # A second step is paid for by the first.
            quick = attack.quick or entry.section != ACTIONS
            attacks[fold(name)] = replace(attack, name=name, cost=paid, quick=quick)
    if partial:
        notes.append(f"There is more to {listed(partial)} than the sheet does. Play the rest by hand.")
    if unrolled := [name for name in unrolled if fold(name) not in attacks]:
        notes.append(f"Only the name is kept of {listed(dict.fromkeys(unrolled))}.")
    return replace(
        monster,
        attacks=tuple(attacks.values()),
        uses=tuple(uses.values()),
        features=tuple(dict.fromkeys(each for each in map(_feature, named) if fold(each) not in attacks)),
        spells=tuple(casting.spells),
        innate_spells=casting.innate,
        slots=casting.slots,
        pact_slots=casting.pact_slots,
        spell_attack=casting.attack,
        spell_dc=casting.dc,
        not_carried=(*notes, *casting.notes),
    )


def _with_name(entry: BlockEntry) -> BlockEntry:
    """An attack whose name couldn't be read isn't lost with it."""
    nameless = not entry.name and read_attacks("", entry.text).attacks
    return entry._replace(name="Unnamed action") if nameless else entry


def _with_uses(entries: list[BlockEntry], notes: list[str]) -> Iterator[tuple[BlockEntry, Uses | None]]:
    """A dragon's breaths share the uses of the “Breath Weapons” that lead them."""
    shared = None
    for entry in entries:
        own = None
        if daily := re.search(r"\b(\d{1,2}) ?/ ?day", entry.aside, re.IGNORECASE):
            own = Uses(entry.name, int(daily[1]), "long rest")
        elif "recharge" in entry.aside.lower():
            short = "short" in entry.aside.lower() or "long" not in entry.aside.lower()
            own = Uses(entry.name, 1, "any rest" if short else "long rest")
            if least := re.search(r"recharges? (\d)", entry.aside, re.IGNORECASE):
                notes.append(
                    f"Recharge {entry.name} by hand: [roll 1d6 vs {least[1]}], then [restore {entry.name}]."
                )
        if own or not (shared and shared.name.split()[0] in entry.name.split()):
            shared = own if "following" in entry.text else None
        yield entry, own or shared


def _legendary(entries: list[BlockEntry]) -> Uses | None:
    if not (texts := [" ".join(each.text.split()) for each in entries if each.section == LEGENDARY]):
        return None
    said = re.search(r"(?:take|Uses:) (\d)\b", texts[0])
    return Uses(LEGENDARY, int(said[1]) if said else _USUAL_LEGENDARY_ACTIONS)


def _cost(entry: BlockEntry) -> int:
    found = re.search(r"(\d) actions", entry.aside, re.IGNORECASE)
    return int(found[1]) if found else 1


def _feature(entry: BlockEntry) -> str:
    text, asides = " ".join(entry.text.split()), [entry.aside.replace(",", "")] if entry.aside else []
    if entry.name.lower() == "multiattack" and len(counts := _MULTIATTACK.findall(text)) == 1 == text.count(
        "makes"
    ):
        asides.append(f"{_COUNTS.index(counts[0]) + 2} attacks")
    if entry.section.endswith("actions"):
        asides.append(entry.section.lower().removesuffix("s"))
    return f"{entry.name} ({'; '.join(asides)})" if asides else entry.name
