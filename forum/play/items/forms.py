"""Each of the page's forms spells a tag, so that it is read, logged and audited like one that was typed."""

from collections.abc import Mapping
from typing import NamedTuple

from werkzeug.exceptions import BadRequest

from rules.offer import Ask, Offer
from rules.scene import Scene
from rules.table.items.pack import STASH
from rules.table.items.showing import ShownPack
from rules.table.tags.menu import Menu

TagOptions = list[tuple[str, str]]
"""Each one's words in a tag, and its label."""


class ItemChoices(NamedTuple):
    things: list[tuple[str, TagOptions]]
    """By pack, for those within reach."""
    takers: TagOptions
    fillable: TagOptions
    purses: TagOptions


def choices_in(scene: Scene, packs: list[ShownPack]) -> ItemChoices:
    menu = Menu(scene)

    def option(holder: int) -> tuple[str, str]:
        name = scene.spell(scene.table.characters[holder].name) if holder else ""
        return (f'"{name or menu.name(holder)}"', name or "…") if holder else ("the stash", "The stash")

    def things(pack: ShownPack) -> TagOptions:
        source = option(pack.holder)[0]
        return [
            (f'"{one.name}" from {source}', f"{one.name} ({one.count:,})") for one in pack.items if one.count
        ]

    reach = [STASH, *menu.own] if menu.own else []
    held = [pack for pack in packs if (menu.gm or pack.holder in reach) and things(pack)]
    takers = [option(holder) for holder in (STASH, *menu.known())]
    return ItemChoices(
        [(pack.name, things(pack)) for pack in held],
        takers,
        takers if menu.gm else [option(holder) for holder in menu.own],
        [option(pack.holder) for pack in held],
    )


def tag_of(form: Mapping[str, str]) -> str:
    count, thing, what = Ask("count", "How many"), Ask("thing", "What"), Ask("things", "What")
    to, label = Ask("to", "To", form="to {}"), Ask("label", "Note", optional=True)
    words: dict[str, tuple[str, tuple[str | Ask, ...]]] = {
        "give": ("give", (count, thing, to)),
        "use": ("item", ("use", count, thing)),
        "drop": ("item", ("drop", count, thing)),
        "add": ("item", ("add", what, to)),
        "note": ("item", ("note", thing)),
        "split": ("split", (what, Ask("purse", "From", form="from {}"))),
    }
    if (deed := form.get("do", "")) not in words:
        raise BadRequest(f"“do” must be one of {', '.join(words)}.")
    offer = Offer("", "", *words[deed], note=label, does="Changes who holds what.")
    # A backtick would begin a code span, in which no tag is live.
    return offer.answered([[form.get(ask.word, "").replace("`", "'")] for ask in offer.asks])
