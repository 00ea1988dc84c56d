import re
import secrets
import sys
from collections.abc import Iterable

import click
from msgspec import json

from forum.hosting.cli._dice import json_option, planned, system_option, text_argument
from forum.play.rolls.wording import roll_text
from rules.decision import Decision
from rules.dice.scripted import Scripted
from rules.names import plain
from rules.refusal import Refused
from rules.roll import Roll
from rules.scene import Scene


class _FairDice:
    def draw(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


@click.command("roll", context_settings={"ignore_unknown_options": True})
@text_argument
@system_option
@click.option("--faces", help="The dice in the order drawn, such as 6,6,3, to check a result by hand.")
@click.option("--times", type=click.IntRange(1), default=1, help="Roll it this many times.")
@json_option
def command(text: tuple[str, ...], system: str, faces: str | None, times: int, as_json: bool) -> None:
    """Roll TEXT, which is what would follow `[roll ` in a post."""
    scene, plan = planned(text, system)
    scripted = None if faces is None else Scripted(_faces(faces))

    def thrown() -> list[Roll]:
        decision = Decision(scene.table, scene.sender)
        if plan.step:
            plan.step.resolve(decision, scripted or _FairDice())
        return decision.rolls

    rolls: Iterable[Roll] = (roll for _ in range(times) for roll in thrown())
    if scripted:
        rolls = list(rolls)
        if scripted.left:
            raise Refused("--faces gives more dice than the roll draws.")
    sys.stdout.writelines(_line(roll, scene, as_json) + "\n" for roll in rolls)


def _faces(text: str) -> list[int]:
    faces = [face for face in re.split(r"[\s,;]+", plain(text).strip(" []")) if face]
    if not all(re.fullmatch("[0-9]{1,10}", face) for face in faces):
        raise Refused("--faces takes whole numbers with commas between them, such as 6,6,3.")
    return [int(face) for face in faces]


def _line(roll: Roll, scene: Scene, as_json: bool) -> str:
    label = scene.spell(roll.label)
    text = roll_text(label, roll.formula, roll.throws, scene.phrase(roll.outcome()))
    if not as_json:
        return text
    passed = {} if roll.passed is None else {"passed": roll.passed}
    return json.encode(
        {"faces": roll.faces, "value": roll.value, "label": label, "text": text, **passed}
    ).decode()
