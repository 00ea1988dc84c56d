"""Saves a wiki page's text, with others' edits and the whispers that its editor can't read."""

import re
from collections.abc import Iterable
from contextlib import suppress

from events import markup
from events.errors import Forbidden, Missing
from events.game.pages import PageRevised, PageWhispered, may_edit
from events.game.state import WikiPage
from events.log.parts import Part, Segment, Showing
from events.markup.comparing import merge
from events.markup.draft import LONGEST_POST
from events.markup.hiding import Hidden, hide, keeps_whispers, put_back
from events.markup.source import SLOT, slot
from events.markup.whispers import MOST_WHISPERS
from events.reading.pages import current_version, find_page, find_version, may_read, names_for, title_of
from events.reading.pictures import pictures_in, sizes_of, stored_picture
from events.store.pages import PagePassage, read_versions
from events.view import GameView
from events.writing.clashes import NOT_OURS, Clash, FieldDifference
from events.writing.links import require_links_meant
from events.writing.page_narrowing import narrow_history
from events.writing.whispers import addressees, require_listeners_in, whisper_audience
from events.writing.writer import Actor, Writer, command
from rules.audience import Audience, both, key
from rules.refusal import Refused

MOST_VERSIONS = 1000
_CLASH = "Someone else changed the same part of this page while you had it open, so yours isn't saved yet."


def editable(view: GameView, number: int) -> WikiPage:
    page = find_page(view, number)
    view.require_player()
    if not may_edit(page, view.state.game.members.get(view.reader.member)):
        raise Forbidden("A GM has chosen who can edit this page, and you aren't among them.")
    return page


def read_page_text(text: str) -> markup.Draft:
    """A page has whispers, and no tags."""
    if len(text := _tidied(text)) > LONGEST_POST:
        raise Refused(f"A page can be {LONGEST_POST:,} characters long at most, and this has {len(text):,}.")
    return markup.read(text, None)


def require_page_links_meant(view: GameView, page: WikiPage, draft: markup.Draft) -> None:
    require_links_meant(view, draft, lambda: f"[[{title_of(view, page)}]]{current_version(view, page).text}")


def edit_page(actor: Actor, number: int, text: str, version: str = "") -> None:
    """`version` is the one that `text` was made from. What has been saved since is merged with it."""
    text, draft = _tidied(text), read_page_text(text)

    def decide(writer: Writer) -> None:
        page = editable(writer, number)
        require_page_links_meant(writer, page, draft)
        merged = _with_others(writer, page, text, version)
        log_version(writer, page, draft if merged == text else read_page_text(merged))

    actor.write(["edit_page", number, text], decide)


@command
def restore_version(writer: Writer, number: int, version: int) -> None:
    """Saves again what the editor can read of an earlier version."""
    page = editable(writer, number)
    earlier = find_version(writer, page, version)
    log_version(writer, page, read_page_text(earlier.text), earlier.whispers.values())


def whispers_in(
    view: GameView, page: WikiPage, draft: markup.Draft, known: Iterable[PagePassage]
) -> dict[int, PagePassage]:
    """By slot. One that is `known` is itself. Any other has the event 0, and keeps whom its names reached."""
    earlier: dict[frozenset[str], list[PagePassage]] = {}
    for each in known:
        earlier.setdefault(addressees(names_for(view, each.to)), []).append(each)
    found: dict[int, PagePassage] = {}
    for number, typed in enumerate(draft.segments[1:], 1):
        alike = earlier.get(addressees(typed.to), [])
        same = [each for each in alike if each.source == typed.source]
        if same:
            found[number] = next((each for each in same if each not in found.values()), same[0])
        elif len({each.to for each in alike}) == 1:
            found[number] = PagePassage(0, alike[0].to, typed.source)
        else:
            found[number] = PagePassage(0, _addressed(view, page, typed), typed.source)
    return found


def log_version(
    writer: Writer, page: WikiPage, draft: markup.Draft, known: Iterable[PagePassage] = ()
) -> None:
    """Logs nothing if nothing has changed. `known` are whispers from other versions than the latest."""
    latest = next(read_versions(writer.con, writer.head, page.id, page.latest), None)
    held = latest.whispers if latest else {}
    shown = {number: each for number, each in held.items() if may_read(writer, each)}
    typed = whispers_in(writer, page, draft, [*shown.values(), *(each._replace(event=0) for each in known)])
    unerased = hide(latest.text.source, held).source if latest else ""
    source, whispers = _joined(draft.segments[0].source, typed, hide(unerased, shown), held)
    if (source, whispers) == (unerased, list(held.values())):
        return
    if len(whispers) > MOST_WHISPERS:
        raise Refused(f"A page can hold {MOST_WHISPERS} whispers at most.")
    if page.versions >= MOST_VERSIONS:
        raise Refused(f"A page can have {MOST_VERSIONS:,} versions at most. Go on in a new page.")
    me, to, fresh = writer.reader.member, key("page", page.id), [each for each in whispers if not each.event]
    for index, each in enumerate(whispers):
        if not each.event:
            whispers[index] = each._replace(event=writer.position)
            writer.append(
                "change", PageWhispered(each.to, me, page.id), *_passage(writer, each.to, 1, each.source)
            )
    text, events = PagePassage(writer.position, to, source), tuple(each.event for each in whispers)
    revised = PageRevised(to, me, page.id, writer.position, page.latest, events)
    writer.append("change", revised, *_passage(writer, to, 0, source))
    if fresh:
        narrow_history(writer, page, [text, *whispers], fresh)


def _tidied(text: str) -> str:
    return markup.clean(text).rstrip().lstrip("\n")


def _with_others(view: GameView, page: WikiPage, text: str, version: str) -> str:
    if not re.fullmatch("[0-9]{0,9}", version):
        raise Refused(NOT_OURS)
    saved = current_version(view, page)
    if not version or int(version) == saved.id:
        return text
    with suppress(Missing):
        base = find_version(view, page, int(version)).text if int(version) else ""
        if (merged := merge(base, saved.text, text)) is not None:
            return merged
    raise Clash(_CLASH, [FieldDifference(("text",), "text", text, saved.text)], str(saved.id))


def _addressed(view: GameView, page: WikiPage, whisper: markup.DraftSegment) -> Audience:
    try:
        to = whisper_audience(view, whisper.to)
        require_listeners_in(view, page.id, to, "page")
    except Refused as refusal:
        raise whisper.refuse(refusal) from None
    return both(key("page", page.id), to)


def _joined(
    source: str, typed: dict[int, PagePassage], hidden: Hidden, held: dict[int, PagePassage]
) -> tuple[str, list[PagePassage]]:
    """The source with the hidden whispers back in it, and the whisper of each slot, numbered afresh."""
    # Meanwhile the hidden ones are told from the typed ones by their sign.
    cuts = [
        (at, SLOT.sub(lambda each: slot(-int(each[1]), block=bool(each[2])), run)) for at, run in hidden.cuts
    ]
    by_slot = held | {-number: each for number, each in typed.items()}
    whispers: list[PagePassage] = []

    def renumbered(marker: re.Match[str]) -> str:
        whispers.append(by_slot[int(marker[1])])
        return slot(-len(whispers), block=bool(marker[2]))

    whole = put_back(hidden._replace(cuts=cuts), source)
    if cuts and not keeps_whispers(whole, {number: each.source for number, each in by_slot.items()}):
        # A refusal would tell the editor of them. Nothing can enclose what comes first.
        whole = "\n\n".join([*(each[0] for _, run in cuts for each in SLOT.finditer(run)), source])
    return SLOT.sub(renumbered, whole), whispers


def _passage(view: GameView, to: Audience, number: int, source: str) -> list[Part]:
    """A page has many authors, so it shows any picture that its editor can see."""
    by_uploader: dict[int, list[int]] = {}
    for each in sorted(sizes_of(view, pictures_in(view.id, source))):
        if picture := stored_picture(view, each):
            by_uploader.setdefault(picture.member, []).append(each)
    showings = (Showing(to, member, tuple(pictures)) for member, pictures in by_uploader.items())
    return [Segment(to, number, source), *showings]
