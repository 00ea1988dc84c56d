"""Checks who changes a wiki's pages, and that nobody adds or drops a whisper which they couldn't read."""

from msgspec.structs import replace

from events.audit.changes import LISTENERS, READERS
from events.audit.findings import Wrong
from events.game.changes import Erased
from events.game.pages import PagePart, PageRevised, PageSet, PageWhispered, may_edit
from events.game.reader import Reader
from events.game.state import Member, State, WikiPage
from events.log.event import Event
from events.log.parts import Segment, Showing, Texts
from rules.audience import Audience, key


class PageEdits:
    def __init__(self, *, whole: bool) -> None:
        self._whole = whole
        self._whispers: dict[int, PageWhispered] = {}
        self._held: dict[int, tuple[int, ...]] = {}
        """The whispers of each page's latest version."""
        self._erased: set[int] = set()

    def feed(self, event: Event, state: State) -> None:
        """`state` is from before the event."""
        position, (first, *rest) = event.position, event.parts
        if isinstance(first, Erased):
            self._erased.update(at for at, _ in first.parts)
        if any(isinstance(part, PagePart) for part in rest):
            raise Wrong(position, "it changes a page, and does something else first.")
        if not isinstance(first, PagePart):
            if first and first.letter == "c" and event.one(Segment):
                raise Wrong(position, "its text belongs to no post or page.")
            return
        kinds = Texts if isinstance(first, PageSet) else Segment | Showing
        if not all(part is None or (isinstance(part, kinds) and part.to == first.to) for part in rest):
            raise Wrong(position, "it changes a page, and has a part of another kind or audience.")
        number = first.page.id if isinstance(first, PageSet) else first.page
        by, page = state.game.members.get(first.by), state.game.pages.get(number)
        within, _, listeners = first.to.partition("&")
        if within != key("page", number) or not (
            LISTENERS.fullmatch(listeners) if isinstance(first, PageWhispered) else not listeners
        ):
            raise Wrong(position, "its page is changed for other readers than its own.")
        if isinstance(first, PageSet):
            if not (by and _may_set(position, by, page, first.page)):
                raise Wrong(position, "its page is changed by someone who couldn't do that.")
        elif page is None or not may_edit(page, by):
            raise Wrong(position, "its page is edited by someone who couldn't do that.")
        elif isinstance(first, PageWhispered):
            self._whispers[position] = first
        else:
            self._revise(position, first, page, state)

    def _revise(self, position: int, revised: PageRevised, page: WikiPage, state: State) -> None:
        if (revised.version, revised.previous) != (position, page.latest):
            raise Wrong(position, "its version doesn't follow its page's latest.")
        for at in revised.whispers:
            whisper = self._whispers.get(at)
            if not page.id < at < position or (whisper.page != page.id if whisper else self._whole):
                raise Wrong(position, "it holds something that isn't a whisper of its page.")
        # Once a version is erased, an edit starts from the one before.
        if page.latest not in self._erased:
            changed = set(self._held.get(page.id, ())).symmetric_difference(revised.whispers) - self._erased
            audiences: list[Audience] = [self._whispers[at].to for at in changed if at in self._whispers]
            if not all(map(Reader(state, revised.by).sees, audiences)):
                raise Wrong(position, "it adds or drops a whisper that its editor couldn't read.")
        self._held[page.id] = revised.whispers


def _may_set(position: int, by: Member, old: WikiPage | None, new: WikiPage) -> bool:
    """A GM chooses the readers and editors. Any editor may rename a page, and its maker may delete it."""
    if old is None:
        old = WikiPage(position, new.title, by.id)
    if not may_edit(old, by) or not all(map(READERS.fullmatch, (new.readers, new.editors))):
        return False
    if new.title != old.title:
        old = replace(old, title=new.title, former=(*old.former, old.title))
    if by.role == "gm":
        old = replace(old, readers=new.readers, editors=new.editors)
    return new == (replace(old, deleted=new.deleted) if by.role == "gm" or by.id == old.member else old)
