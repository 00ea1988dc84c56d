"""What a site's admin can do to a game without being in it. Both show in its log, as done by member 0."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.game.changes import OptionsSet
from events.game.deeds import deed_of
from events.log.event import Event
from events.log.parts import Facts, Posted, Showing, Texts, position_of
from events.projections.builds import read_head_and_builds
from events.projections.catch_up import catch_up
from events.projections.posts import Post
from events.projections.story import STORY, read_post
from events.reading.pictures import IS_PICTURE
from events.site import Site
from events.store.log import read_event, read_events
from events.store.tables import parts
from events.view import GameView
from events.writing.erasure import PartPosition, erase, prose_of
from events.writing.ordered_words import OrderedWords
from events.writing.writer import Writer
from rules.audience import TABLE
from rules.table.maps.facts import MapLaid
from rules.table.polls.poll import held_polls
from rules.texts import TextId


class PostEraser:
    """Erases a post's revisions, its author's pictures and maps, and any order that it left or quotes.

    An order's words go from every deadline's post too. The rolls stay.
    Making one may read much of the log, so make it before the write that calls `erase`.
    """

    def __init__(self, site: Site, game: str, post: int) -> None:
        self._post, self._searched = post, 0
        self._orders: set[TextId] = set()
        self._repeats: list[PartPosition] = []
        catch_up(site, game, [STORY])
        with site.database.read() as con:
            view = GameView(site, con, *read_head_and_builds(con, game), "")
            if found := read_post(con, view.build(STORY), post):
                self._search(view, _revisions(view, found))

    def erase(self, writer: Writer) -> None:
        if (post := read_post(writer.con, writer.build(STORY), self._post)) is None:
            return
        revisions, in_play = _revisions(writer, post), _names_in_play(writer)
        self._search(writer, revisions)
        prose = [place for event in revisions for place in prose_of(event, in_play)]
        places = [*_own_pictures(writer, post.member, revisions), *prose, *self._repeats]
        erase(writer, list(dict.fromkeys([*places, *_places_of(writer, self._orders)])), 0)

    def _search(self, view: GameView, revisions: list[Event]) -> None:
        """For orders and their repeats. It goes on from where it stopped."""
        ordered, in_play, size = OrderedWords(view.head), _names_in_play(view), view.state.size
        for event in revisions:
            if event.position >= self._searched:
                self._orders.update(order for order, _ in ordered.quoted_in(view.con, event))
                self._orders.update(ordered.left_in(view.con, event))
        start = max(self._searched, min(map(position_of, self._orders), default=size))
        for event in read_events(view.con, view.head, start, size):
            self._repeats += ordered.repeats_in(view.con, event, self._orders.__contains__, in_play)
        self._searched = size


def authors_of(view: GameView, post: int) -> list[int]:
    """Whose words the view reads in it. Those of a deadline's post are from whoever left its orders."""
    event = read_event(view.con, view.head, post)
    if not any(posted.overdue for posted in event.all(Posted)):
        found = read_post(view.con, view.build(STORY), post)
        return [found.member] if found else []
    quoted = (
        order for order, to in OrderedWords(view.head).quoted_in(view.con, event) if view.reader.sees(to)
    )
    deeds = (deed_of(read_event(view.con, view.head, position_of(order))) for order in quoted)
    return list(dict.fromkeys(deed.member for deed in deeds if deed))


def unlist(writer: Writer) -> None:
    """Makes the game private, and takes it out of the directory."""
    before = writer.state.game.options
    if (options := replace(before, public=False, recruiting=False)) != before:
        writer.append("change", OptionsSet(TABLE, 0, options))


def _revisions(view: GameView, post: Post) -> list[Event]:
    return [read_event(view.con, view.head, at) for at in [*post.earlier, post.revision.event]]


def _places_of(view: GameView, texts: set[TextId]) -> Iterator[PartPosition]:
    for text in sorted(texts):
        event = read_event(view.con, view.head, position_of(text))
        for number, part in enumerate(event.parts):
            if isinstance(part, Texts) and text in part.texts:
                yield event.position, number


def _names_in_play(view: GameView) -> set[TextId]:
    # A poll's words are its post's own, and its choices can go by their numbers.
    choices = {choice for poll in held_polls(view.state.table).values() for choice in poll.choices}
    return view.system.live_names(view.state.table) - choices


def _own_pictures(view: GameView, author: int, revisions: list[Event]) -> list[PartPosition]:
    shown = {picture for event in revisions for showing in event.all(Showing) for picture in showing.pictures}
    facts = (fact for event in revisions for part in event.all(Facts) for fact in part.facts)
    shown |= {f.layout.backdrop.picture for f in facts if isinstance(f, MapLaid) and f.layout.backdrop}
    pictures = parts.select().where(parts.c.game == view.id, parts.c.position.in_(shown), IS_PICTURE)
    return [
        (row.position, row.number)
        for row in view.con.execute(pictures)
        if row.data and view.head.codec.part(row.data).member == author
    ]
