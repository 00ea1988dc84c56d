"""What a thread is waiting for from its reader, for the bar that stays in sight while they read."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from flask import url_for

from events.game.protocol import awaited
from events.log.parts import first_text_id
from events.reading.calls import open_calls, owed_characters
from events.reading.threads import own_posts
from events.store.memory import Memory
from events.view import GameView
from forum.play.posts.composer import Composer
from rules.offer import Offer, turns_among
from rules.wording import listed


class Owed(NamedTuple):
    what: str
    link: str
    """To where it can be done."""
    likely: tuple[Offer, ...] = ()
    """What the reader most likely wants to do, in one post. Only one that stands alone has blanks."""


_owed: Memory[Hashable, list[Owed]] = Memory(1000, lambda owed: 1 + len(owed))


def owed_in_thread(composer: Composer) -> list[Owed]:
    return [*_unfinished_rolls(composer.view), *_calls_and_turns(composer)]


def _unfinished_rolls(view: GameView) -> Iterator[Owed]:
    """The browser that posted one finishes it unasked. In any other, its page is the way on."""
    for roll in view.state.game.pending.values():
        if roll.member == view.reader.member and awaited(roll) == "author":
            yield Owed(f"Finish roll {roll.number}", url_for("rolls.show", game=view.id, number=roll.number))


def _calls_and_turns(composer: Composer) -> list[Owed]:
    """Calls first. Making the offers costs more than the rest of a page, so the answer is remembered."""
    if _owed.get(composer.stamp) == []:
        return []
    # Only what is likely depends on the posts.
    if not (owed := _owed.recall((composer.stamp, composer.view.viewpoint), lambda: _find_owed(composer))):
        _owed.put(composer.stamp, owed)
    return owed


def _find_owed(composer: Composer) -> list[Owed]:
    """A GM's paperwork belongs to no thread, and is left out."""
    view, owed = composer.view, []
    for call in open_calls(view, composer.thread):
        if called := owed_characters(view, call):
            names = listed(map(view.character_name, called))
            owed.append(Owed(f"A {'roll' if call.tag else 'post'} from {names}", f"#call-{call.id}"))
    own = own_posts(view, composer.thread) if composer.menu.owed else []
    tags = [first_text_id(act.event, act.tag) for post in reversed(own) for act in post.acts]
    view.texts.preload(tags)
    earlier = [view.spell(tag) for tag in tags]
    turns = turns_among(offer for _, offers in composer.menu.owed for offer in offers)
    for name, offers in composer.menu.owed:
        due = next(offer for offer in offers if offer.owed)
        if due in turns and (due.thread or not due.button):
            in_fight = due.card and due.character
            what = f"{view.character_name(due.character)}'s turn" if in_fight else due.task or name
            owed.append(Owed(what, f"#{due.anchor}", _whole_turn(offers, earlier)))
    return owed


def _whole_turn(offers: Sequence[Offer], earlier: Sequence[str]) -> tuple[Offer, ...]:
    closing = [offer for offer in offers if offer.closing]
    action = likeliest([offer for offer in offers if offer.usual], earlier)
    if action is None:
        return tuple(closing)
    return (action,) if action.asks else (action, *closing)


def likeliest(offers: Sequence[Offer], earlier: Sequence[str]) -> Offer | None:
    """The one most like the latest of the `earlier` tags that is like any, such as in its weapon and foe."""
    ready = [offer for offer in offers if not offer.asks] or offers
    for tag in reversed(earlier):
        if alike := [offer for offer in ready if _shared(offer, tag)]:
            return max(alike, key=lambda offer: _shared(offer, tag))
    return ready[0] if ready else None


def _shared(offer: Offer, tag: str) -> int:
    """How many of the offer's parameters the tag has, if it has the same verb."""
    typed = tag.casefold()
    if not typed.removeprefix("[").lstrip().startswith(offer.verb):
        return 0
    return sum(each.casefold() in typed for each in offer.parameters if each and isinstance(each, str))
