"""Takes a deleted account out of one game: its seat, its characters, and all that it wrote."""

from collections.abc import Callable, Iterator
from functools import partial

import sqlalchemy as sa
from msgspec.structs import replace

from events.game.changes import MemberSeated, OptionsSet
from events.game.imports import ImportedPost, is_finished
from events.game.state import Member
from events.log.event import Event
from events.log.parts import Facts, Planned, Posted, Showing, position_of
from events.projections.story import STORY, posts
from events.reading.pictures import IS_PICTURE
from events.store.log import read_events
from events.store.pages import read_versions
from events.store.tables import parts
from events.view import GameView
from events.writing.commanding import give
from events.writing.erasure import MOST_IN_AN_EVENT, PartPosition, erase, prose_of
from events.writing.members import characters_of, only_gm
from events.writing.opening import release_rolls
from events.writing.ordered_words import OrderedWords
from events.writing.writer import Actor, Writer
from rules.audience import TABLE
from rules.table.calls.calls import CallMade
from rules.table.characters.roster import Retire
from rules.texts import TextId

EVENTS_AT_A_TIME = 1000
Able = Callable[[sa.Connection, str], bool]
"""Whether an account can sign in."""


def forget_member(actor: Actor, able: Able) -> Iterator[None]:
    """Yields between short transactions. Cut off anywhere, or run twice at once, it ends the same.

    The seat keeps its account until the last step, which is how an unfinished game is found again.
    """
    departures: list[_Departure] = []
    actor.write("depart", partial(_depart, departures, able))
    for departure in departures:
        for listed in departure.places():
            for start in range(0, len(listed), MOST_IN_AN_EVENT):
                some = listed[start : start + MOST_IN_AN_EVENT]
                actor.write("erase", partial(erase, listed=some, by=departure.member))
            yield
        actor.write("vacate", _vacate)


def successor(view: GameView, able: Able) -> Member | None:
    """Who takes over from an only GM: of the players who can sign in, the one who joined first."""
    members = view.state.game.members.values()
    return next((m for m in members if m.role == "player" and able(view.con, m.account)), None)


class _Departure:
    """A member who can write no more, and which of their texts the others still need."""

    def __init__(self, view: GameView, member: int) -> None:
        self.member, self._account, self._seats = member, view.account, {member}
        self._vacant = {m.id for m in view.state.game.members.values() if m.role == "gone" and not m.account}
        self._database, self._head = view.site.database, view.head
        self._size = view.state.size
        _, game, table = view.state
        self._in_play: set[TextId] = set()
        self._titles: set[TextId] = set()
        self._game, self._deserted = game, all(m.role == "gone" for m in game.members.values())
        if not self._deserted:
            own = {c.id for c in table.characters.values() if c.player == member}
            self._in_play = view.system.live_names(table, own)
            shared = sa.select(posts.c.thread).where(
                posts.c.build == view.build(STORY), posts.c.member != member
            )
            threads = game.threads.keys() & set(view.con.scalars(shared.distinct()))
            threads |= {each.thread for each in game.thread_imports.values() if each.finished}
            self._titles = {game.options.name, *(game.threads[thread].title for thread in threads)}
            for page in game.pages.values():
                if any(
                    each.member != member for each in read_versions(view.con, view.head, page.id, page.latest)
                ):
                    self._titles.add(page.title)

    def places(self) -> Iterator[list[PartPosition]]:
        """Pictures come last, since an import logs other people's as its GM's, before the posts with them."""
        spans = [
            (at, min(at + EVENTS_AT_A_TIME, self._size)) for at in range(0, self._size, EVENTS_AT_A_TIME)
        ]
        shown: dict[bool, set[int]] = {True: set(), False: set()}
        ordered, own_tags = OrderedWords(self._head), set[int]()

        def is_theirs(order: TextId) -> bool:
            return position_of(order) in own_tags

        for start, stop in spans:
            listed: list[PartPosition] = []
            with self._database.read() as con:
                for event in read_events(con, self._head, start, stop):
                    if is_own := self._wrote(event):
                        listed += prose_of(event, self._in_play, self._titles)
                        own_tags.update(event.position for _ in event.all(Planned))
                    else:
                        listed += ordered.repeats_in(con, event, is_theirs, self._in_play)
                    if event.one(ImportedPost):
                        shown[is_own].update(n for each in event.all(Showing) for n in each.pictures)
            yield listed
        for start, stop in spans:
            with self._database.read() as con:
                listed = list(self._pictures(con, start, stop, own=shown[True], others=shown[False]))
            yield listed

    def _wrote(self, event: Event) -> bool:
        """Events must come in order. Whoever takes over an imported seat may have had another before."""
        for seated in event.all(MemberSeated):
            if seated.member.account == self._account and seated.member.id in self._vacant:
                self._seats.add(seated.member.id)
        old = event.one(ImportedPost)
        if old is None or not is_finished(self._game, old.begun):
            return _author(event) in self._seats
        # Of what a GM imported, only the narrator's words are that GM's, unless the post names them.
        return self._deserted or (old.by if old.narrator else old.member) in self._seats

    def _pictures(
        self, con: sa.Connection, start: int, stop: int, own: set[int], others: set[int]
    ) -> Iterator[PartPosition]:
        """One at a time, since they are large. `own` and `others` are those that imported posts show."""
        within = sa.select(parts.c.position, parts.c.number).where(
            parts.c.game == self._head.id, parts.c.position.between(start, stop - 1), IS_PICTURE
        )
        for at, number in con.execute(within).all():
            one = within.with_only_columns(parts.c.data).where(
                parts.c.position == at, parts.c.number == number
            )
            if at in own or (
                at not in others
                and (data := con.scalar(one))
                and self._head.codec.part(data).member in self._seats
            ):
                yield at, number


def _author(event: Event) -> int:
    """Whose texts the event holds. A member's name is their own, whoever seated them."""
    for part in event.parts:
        match part:
            case Posted(member=member) | MemberSeated(member=Member(id=member)):
                return member
            case Facts(facts=[CallMade(call=call)]):
                return call.by
            case Planned():
                return part.sender.member
        if by := getattr(part, "by", 0):
            return by
    return 0


def _depart(departures: list[_Departure], able: Able, writer: Writer) -> None:
    game = writer.state.game
    if (me := game.member_of(writer.account)) is None:
        return
    if me.role != "gone":
        for character in characters_of(writer, me.id):
            give(writer, Retire(character.id))
        if only_gm(game, me.id) and (heir := successor(writer, able)):
            writer.append("change", MemberSeated(TABLE, me.id, replace(heir, role="gm")))
        elif only_gm(game, me.id):
            shut = replace(game.options, archived=True, public=False, recruiting=False)
            writer.append("change", OptionsSet(TABLE, me.id, shut))
        writer.append("change", MemberSeated(TABLE, me.id, replace(me, role="gone")))
    release_rolls(writer, me.id)
    departures.append(_Departure(writer, me.id))


def _vacate(writer: Writer) -> None:
    if me := writer.state.game.member_of(writer.account):
        writer.append("change", MemberSeated(TABLE, me.id, replace(me, account="", role="gone")))
