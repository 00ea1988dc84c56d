from collections.abc import Iterator, Mapping
from typing import BinaryIO

import click
from msgspec import json, structs

from rules.sheet_files.monsters.monster import Several, picked
from rules.sheet_files.reading import LARGEST_FILE, read_sheet
from rules.sheet_files.sheet import CheckBonus, ListedAttack, OutsideSheet


@click.command("sheet")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--pick", metavar="NAME", help="The monster to print, where FILE holds several.")
def command(file: BinaryIO, as_json: bool, pick: str | None) -> None:
    """Print the character or monster in FILE, which another program saved. Nothing is stored."""
    try:
        sheet = read_sheet(file.read(LARGEST_FILE + 1))
    except Several as several:
        if not pick:
            raise click.ClickException(f"{several.message} Give that with --pick.") from None
        sheet = picked(several.monsters, pick)
    if as_json:
        totals = {"skills": _totals(sheet.skills), "saves": _totals(sheet.saves)}
        click.echo(json.encode(structs.asdict(sheet) | totals))
    else:
        click.echo("\n".join(_lines(sheet)))


def _totals(bonuses: Mapping[str, CheckBonus]) -> dict[str, int]:
    return {name: bonus.total for name, bonus in bonuses.items()}


def _lines(sheet: OutsideSheet) -> Iterator[str]:
    yield sheet.name
    rows = {
        "Level": [str(sheet.level)] if sheet.level else [],
        "Challenge": [] if sheet.challenge is None else [f"{sheet.challenge:g}"],
        "Class": [sheet.classes],
        "Ancestry": [sheet.ancestry],
        "Abilities": [f"{ability} {score}" for ability, score in sheet.abilities.items()],
        "AC": [str(sheet.ac)],
        "HP": [f"{sheet.hp} of {sheet.max_hp}"],
        "Initiative": [f"{sheet.initiative:+}"],
        "Saves": [f"{save} {bonus.total:+}" for save, bonus in sheet.saves.items()],
        "Skills": [f"{skill.replace('_', ' ')} {bonus.total:+}" for skill, bonus in sheet.skills.items()],
        "Attacks": [_attack(attack) for attack in sheet.attacks],
        "Spells": [spell.name for spell in sheet.spells],
        "Slots": [f"{slots.most} of level {level}" for level, slots in sheet.slots.items()],
        "Pact slots": [f"{slots.most} of level {level}" for level, slots in sheet.pact_slots.items()],
        "Uses": [f"{each.name} {each.most}" for each in sheet.uses],
        "Gear": [item.name if item.count == 1 else f"{item.name} × {item.count}" for item in sheet.gear],
        "Coins": [f"{count:,} {coin}" for coin, count in sheet.coins.items()],
    }
    yield from (f"{title}: {', '.join(values)}" for title, values in rows.items() if any(values))
    if sheet.not_carried:
        yield "Not carried over:"
        yield from (f"- {sentence}" for sentence in sheet.not_carried)


def _attack(attack: ListedAttack) -> str:
    parts = [] if attack.to_hit is None else [f"{attack.to_hit:+} to hit"]
    parts += [f"{attack.save} save DC {attack.dc}"] if attack.save else []
    parts += [
        f"{damage.dice} {'healing' if attack.heals else damage.type}".strip() for damage in attack.damage
    ]
    return f"{attack.name} ({', '.join(parts)})"
