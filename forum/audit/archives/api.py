from typing import IO

from flask import Response, url_for
from msgspec import Struct

from events.archive.importing import import_archive
from events.audit.findings import Report
from forum.audit.archives import seats
from forum.audit.archives.audits import ask_for_audit, audit_for
from forum.audit.archives.downloads import LARGEST_UPLOAD, archive_file, story_file
from forum.play.games.api import GameOut, show_game
from forum.web.api import call
from forum.web.context import absolute, actor, signed_in, site, view_game
from forum.web.limits.declaring import limited
from forum.web.sizes import accepts


class AuditOut(Struct):
    waiting: bool
    finished: int | None
    problem: str | None
    report: Report | None


class ImportedSeatOut(Struct):
    member: int
    name: str
    role: str
    characters: list[str]
    code: str | None
    url: str | None
    expires: int | None


class SeatsOut(Struct):
    seats: list[ImportedSeatOut]


@call("GET", "/games/<game:game>/export")
@limited("export", reads=True)
def export_log(game: str) -> Response:
    """Download the archive that the caller may see, as JSON Lines."""
    return archive_file(game)


@call("GET", "/games/<game:game>/export/story")
@limited("export", reads=True)
def export_story(game: str) -> Response:
    """Download the story as the caller sees it, as one HTML file."""
    return story_file(game)


@call("POST", "/games/import", 201)
@accepts(LARGEST_UPLOAD)
@limited("export")
def import_game(body: IO[bytes]) -> GameOut:
    """Bring in a game from a GM's archive of up to 50 MB, with the caller as that GM."""
    account = signed_in()
    return show_game(import_archive(site(), body, account.id, account.name).game)


@call("GET", "/games/<game:game>/audit")
def show_audit(game: str) -> AuditOut:
    """What the workers' latest audit found. For the game's GMs and the site's admins."""
    audit = audit_for(site(), game, signed_in())
    return AuditOut(audit.waiting, audit.finished or None, audit.problem or None, audit.report)


@call("POST", "/games/<game:game>/audit", 204)
@limited("export")
def request_audit(game: str) -> None:
    """Ask the workers to audit the game. For its GMs and the site's admins."""
    ask_for_audit(site(), game, signed_in())


@call("GET", "/games/<game:game>/seats")
def list_seats(game: str) -> SeatsOut:
    """The seats that nobody has claimed since the game was imported. For GMs."""
    with view_game(game) as seen:
        return SeatsOut(list(map(_seat_out, seats.empty_seats(seen))))


@call("POST", "/games/<game:game>/seats/<number:member>", 201)
def make_seat_link(game: str, member: int) -> SeatsOut:
    """Make the link that claims an empty seat, in place of any earlier one."""
    seats.make_link(actor(game), member)
    return SeatsOut([seat for seat in list_seats(game).seats if seat.member == member])


@call("POST", "/seats/<code:code>")
def claim_seat(code: str) -> GameOut:
    """Take a seat in an imported game, with its characters."""
    return show_game(seats.claim(site(), code, signed_in()))


def _seat_out(seat: seats.EmptySeat) -> ImportedSeatOut:
    url = absolute(url_for("archives.claim", code=seat.code)) if seat.code else None
    link = (seat.code, url, seat.expires) if url else (None, None, None)
    return ImportedSeatOut(seat.member, seat.name, seat.role, seat.characters, *link)
