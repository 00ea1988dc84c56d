"""Turns the names in a whisper into an audience."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from events import markup
from events.game.reader import Reader
from events.projections.posts import PostVersion, listening
from events.view import GameView
from rules.audience import GMS, Audience, KeyKind, key
from rules.names import find, fold
from rules.refusal import Misspelt, Refused

_THE_GMS = ("GM", "GMs", "the GM", "DM")


def require_listeners_in(view: GameView, place: int, audience: Audience, within: KeyKind = "thread") -> None:
    """A whisper is part of its thread or page, so it would never reach someone who can't read that."""
    for kind, number in re.findall(r"(member|character):(\d+)", audience):
        member = int(number) if kind == "member" else view.state.table.characters[int(number)].player
        reader = Reader(view.state, member)
        if member and not (reader.member and reader.sees(key(within, place))):
            name = view.member_name(member)
            who = name if kind == "member" else f"{view.character_name(int(number))}'s player, {name},"
            raise Refused(
                f"{who} can't read this {within}, so the whisper would never reach them. "
                f"Whisper in a {within} that they can read, or have a GM let them into this one."
            )


def require_spoilers_meant(view: GameView, draft: markup.Draft, before: Callable[[], str]) -> None:
    """A title that names another player is taken for a whisper. An NPC's name, or one's own, is a heading."""
    if not draft.spoilers.openings:
        return
    me = view.reader.member
    others = [m.name for m in view.state.game.members.values() if m.role != "gone" and m.id != me]
    others += [c.name for c in view.characters.values() if c.player not in (0, me) and c.status != "retired"]
    names = {fold(form) for name in map(view.spell, others) for form in (name, name.partition(" ")[0])}
    draft.spoilers.refuse_addressed(lambda typed: fold(typed.removeprefix("@")) in names, before)


def whisper_audience(view: GameView, names: Sequence[str]) -> Audience:
    """The author, the GMs, and each member or character named. A name that could be two people is refused."""
    game, characters = view.state.game, view.characters
    # Each choice is a key and the member who holds it today.
    choices = {
        (key("member", m.id), m.id): view.spell(m.name) for m in game.members.values() if m.role != "gone"
    }
    choices |= {
        (key("character", c.id), c.player): view.spell(c.name)
        for c in characters.values()
        if c.status != "retired"
    }
    keys = [key("member", view.reader.member)]
    for typed in names:
        bare = typed.removeprefix("@")
        name = fold(bare)
        exact = [choice for choice, known in choices.items() if fold(known) == name]
        if typed.startswith("@"):
            exact = [choice for choice in exact if choice[0].startswith("member")] or exact
        elif name in map(fold, _THE_GMS):
            keys.append(GMS)
            continue
        if len({member for _, member in exact}) > 1:
            raise Refused(
                f"Both a member and another player's character are called {typed}. "
                "Write @ before the member's name, or name the character's player."
            )
        try:
            keys += [held for held, _ in exact or [find(bare, choices, "member or character")]]
        except Misspelt as typo:
            mended = (each.replace(bare, typo.meant) if each == typed else each for each in names)
            raise Refused(typo.message, *_opening(tuple(mended))) from None
    return "|".join(dict.fromkeys(keys))


def _opening(names: tuple[str, ...]) -> tuple[str, ...]:
    """The tag that whispers to just `names`, unless a comma or a bracket in one would change who hears."""
    tag = f"[whisper {', '.join(names)}]"
    try:
        _, *whispers = markup.read(f"{tag}…[/whisper]", frozenset()).segments
    except Refused:
        return ()
    return (tag,) if [(whisper.to, whisper.end) for whisper in whispers] == [(names, len(tag))] else ()


def addressees(names: Sequence[str]) -> frozenset[str]:
    return frozenset(map(fold, names))


class Whispered(NamedTuple):
    """What a revision whispered to some names."""

    to: Audience
    sources: list[str]


def earlier_whispers(
    revision: PostVersion, typed: str, earlier: markup.Earlier
) -> dict[frozenset[str], Whispered]:
    """Whom each of a revision's whispers reached. An edit keeps that, since a name can pass to another."""
    found: dict[frozenset[str], Whispered] = {}
    for number, names in markup.whispered_to(typed, earlier).items():
        if passage := revision.passages.get(number):
            none_yet = Whispered(listening(passage.to), [])
            found.setdefault(addressees(names), none_yet).sources.append(earlier.sources[number])
    return found
