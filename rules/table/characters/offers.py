"""What a member can do about characters now."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from rules.names import fold
from rules.offer import NUMBER, WHY, Ask, Offer
from rules.scene import Tag
from rules.state import Character
from rules.table.characters.approval import Approve
from rules.table.characters.authority import plays
from rules.table.characters.revising import described
from rules.table.sheets.state import draft_of, has_sheet
from rules.table.tags.menu import Menu
from rules.table.tags.mob_offers import with_mobs
from rules.table.tags.reader import TagReader, typed
from rules.texts import say


def character_offers(menu: Menu) -> Iterator[Offer]:
    cast = menu.table.characters
    own = [c.id for c in cast.values() if c.status != "retired" and (menu.gm or plays(menu.scene.sender, c))]
    yield from (offer for character in own for offer in _approvals(menu, character))
    if not menu.owed_only:
        yield from with_mobs(menu, own, lambda character: _roster(menu, cast[character]), but=["mob"])
    if menu.gm and not menu.owed_only:
        yield from _recalls(menu)


def _recalls(menu: Menu) -> Iterator[Offer]:
    everyone = menu.table.characters.values()
    retired = {fold(menu.name(c.id)): c.id for c in everyone if c.status == "retired"}
    taken = {fold(menu.name(c.id)) for c in everyone if c.status != "retired"} if retired else set()

    def recall(gone: int) -> Iterator[Offer]:
        label = f"Recall {menu.table.name(gone)}"
        yield menu.offer(
            "Characters",
            label,
            "recall",
            menu.name(gone),
            character=gone,
            button=True,
            does="Brings a retired character back into play.",
        )

    free = (gone for name, gone in retired.items() if name not in taken and has_sheet(menu.table, gone))
    return with_mobs(menu, free, recall)


def _approvals(menu: Menu, character: int) -> Iterator[Offer]:
    table, draft = menu.table, draft_of(menu.table, character)
    if draft is None:
        return
    name, known = table.name(character), has_sheet(table, character)
    what = "change" if known else "sheet"
    if menu.gm and not draft.rejected:
        offer = partial(menu.offer, f"Approve {name}", character=character, owed=True, button=True)
        # A single change is told in full, so that the GM needn't open the sheet.
        single = known and len(draft.edit.touched) == 1 and not draft.secret
        detail = f": {described(table, character, draft.edit)}" if single else ""
        if obstacle := menu.refusal(Approve(character)):
            obstacle = f", since it can't be approved now. {obstacle.removesuffix('.')}"
        else:
            yield offer(
                f"Approve {name}'s {what}{detail}",
                "approve",
                menu.name(character),
                does="Puts it into play as it is written.",
            )
        yield offer(
            f"Send {name}'s {what} back{obstacle}",
            "reject",
            menu.name(character),
            note=WHY,
            does="Returns it to its player, with your reason.",
        )
    if character in menu.own and known:
        yield menu.act(
            character,
            "Characters",
            f"Withdraw {name}'s change",
            "withdraw",
            button=True,
            does="Takes back the change that waits for the GM.",
        )


def _roster(menu: Menu, character: Character) -> Iterator[Offer]:
    scene, name, who = menu.scene, say(character.name), menu.name(character.id)
    offer = partial(menu.offer, "Characters", character=character.id, button=True)
    yield offer(
        f"Rename {name}",
        "rename",
        who,
        note=Ask("NAME", "The new name"),
        does="Gives the character another name.",
    )
    yield offer(
        f"Retire {name}", "retire", who, does="Takes the character out of play, and keeps their history."
    )
    if character.status != "active":
        return

    def members() -> Iterator[str]:
        return (
            typed(scene.spell(text)) for member, text in scene.members.items() if member != character.player
        )

    @cache  # A mob's offer asks each member again.
    def numbers() -> Iterable[str]:
        reader = TagReader(scene, Tag("set"))
        every = (each.settings(reader, character.id, None) for each in scene.table.system.components)
        return dict.fromkeys(
            typed(setting.name) for settings in every for setting in settings if not setting.alias
        )

    if len(scene.members) > bool(character.player):
        yield offer(
            f"Hand {name} to another member",
            "hand",
            who,
            "to",
            Ask("MEMBER", "Member", members),
            does="Lets another member play them.",
        )
    if menu.gm and not character.player:
        verb = "hide" if character.shown else "show"
        yield offer(
            f"{verb.capitalize()} {name}'s sheet", verb, who, does="Sets whether the players can read it."
        )
        yield offer(
            f"Copy {name} into a mob",
            "mob",
            who,
            NUMBER.but(label="How many", hint=""),
            does="Makes numbered copies that can act together.",
        )
    if menu.gm:
        yield offer(
            f"Set one of {name}'s numbers",
            "set",
            who,
            Ask("WHAT", "Which one", numbers),
            "to",
            NUMBER,
            note=WHY,
            does="Overrules a number on the sheet, with your reason.",
        )
