from msgspec import Struct

from events.writing.sheet_files import (
    ImportPreview,
    SheetImport,
    import_sheet,
    preview_import,
    require_importable,
)
from forum.play.characters.roster import made_at
from forum.play.sheet_files.uploads import LARGEST_UPLOAD, sheets_in
from forum.web.api import call
from forum.web.context import actor, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref
from forum.web.sizes import accepts
from rules.refusal import Refused


class UpdateQuery(Struct):
    check: bool = False
    """Only give the preview."""
    pick: str = ""
    """The name of the monster, where the file holds several."""
    chosen: str = ""
    """The keys of the preview's choices to take, with `|` between."""


class SheetImportQuery(UpdateQuery):
    name: str = ""
    npc: bool | None = None
    """Unless given, a GM's monster is one."""
    copies: int = 0
    """For a mob of an NPC."""


class SheetImportOut(Struct):
    character: str | None
    """Its id, once it is saved."""
    preview: ImportPreview


@call("POST", "/games/<game:game>/characters/import")
@accepts(LARGEST_UPLOAD)
@limited("preview")
@slow("files")
def import_character(game: str, body: bytes, query: SheetImportQuery) -> SheetImportOut:
    """Make a character or an NPC from another program's file or a stat block, sent as the body."""
    return _send(game, 0, body, query)


@call("POST", "/characters/<ref:character>/import")
@accepts(LARGEST_UPLOAD)
@limited("preview")
@slow("files")
def update_character(character: Ref, body: bytes, query: UpdateQuery) -> SheetImportOut:
    """Update a character from a later file, sent as the body."""
    return _send(
        character.game, character.number, body, SheetImportQuery(query.check, query.pick, query.chosen)
    )


def _send(game: str, character: int, body: bytes, query: SheetImportQuery) -> SheetImportOut:
    with view_game(game) as seen:
        require_importable(seen, character, npc=bool(query.npc))
    file, *others = sheets_in(body, query.pick)
    if others:
        raise Refused(f"This holds {len(others) + 1:,} monsters. Name one with “pick”.")
    with view_game(game) as seen:
        npc = file.monster and seen.reader.gm if query.npc is None else query.npc
        chosen = tuple(query.chosen.split("|"))
        asked = SheetImport(file, character, query.name or file.name, npc, query.copies, chosen)
        preview = preview_import(seen, asked)
    if query.check:
        return SheetImportOut(None, preview)
    position = import_sheet(actor(game), asked)
    with view_game(game) as seen:
        return SheetImportOut(str(Ref(game, character or made_at(seen, position))), preview)
