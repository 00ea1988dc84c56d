from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.writing.sheet_files import SheetImport, import_sheet, preview_import, require_importable
from forum.play.characters.roster import made_at, saved_message
from forum.play.sheet_files.uploads import LARGEST_UPLOAD, namesake, packed, sheets_in, unpacked
from forum.web.context import actor, number_in, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref
from forum.web.sizes import accepts
from forum.web.submission import form_page, typed
from rules.freeform.importing.file_sheet import FileSheet
from rules.freeform.importing.fitting import reads_files, require_matching_preset
from rules.refusal import Refused

pages = Blueprint("sheet_files", __name__)
pages.add_app_template_global(reads_files)
pages.add_app_template_filter(packed, "packed_sheet")


@pages.route("/games/<game:game>/characters/import", methods=["GET", "POST"])
@accepts(LARGEST_UPLOAD)
@limited("preview")
@slow("files")
def new(game: str, character: int = 0) -> ResponseReturnValue:
    """A file leads to a preview, by way of a list if it holds several monsters."""
    try:
        with view_game(game) as seen:
            require_importable(seen, character)
        files = [unpacked(typed("sheet"))] if "sheet" in request.form else _uploaded()
        if files:
            with view_game(game) as seen:
                require_matching_preset(seen.scene(), files[0])
    except Refused as refusal:
        return _upload_page(game, character, error=refusal.message), 422
    return _preview(game, character, files[0]) if len(files) == 1 else _upload_page(game, character, files)


@pages.route("/characters/<ref:character>/import", methods=["GET", "POST"])
@accepts(LARGEST_UPLOAD)
@limited("preview")
@slow("files")
def again(character: Ref) -> ResponseReturnValue:
    return new(character.game, character.number)


def _uploaded() -> list[FileSheet]:
    if request.method != "POST":
        return []
    upload = request.files.get("upload")
    return sheets_in(upload.read() if upload else typed("text").encode())


def _upload_page(game: str, character: int, files: list[FileSheet] | None = None, error: str = "") -> str:
    with view_game(game) as seen:
        return render_template(
            "play/sheet_files/upload.html", game=seen, character=character, files=files, error=error
        )


def _preview(game: str, character: int, file: FileSheet) -> ResponseReturnValue:
    with view_game(game) as seen:
        npc = typed("npc") == "yes" if "name" in request.form else file.monster and seen.reader.gm
    copies = number_in(request.form, "copies") or 0
    name, chosen = request.form.get("name", file.name), tuple(request.form.getlist("chosen"))
    asked = SheetImport(file, character, name, npc, copies, chosen)

    def submit() -> str:
        position = import_sheet(actor(game), asked)
        with view_game(game) as seen:
            saved = character or made_at(seen, position)
            flash(saved_message(seen, saved))
        return url_for("characters.show", character=Ref(game, saved))

    def draw(error: str) -> str:
        with view_game(game) as seen:
            try:
                preview = preview_import(seen, asked)
            except Refused as refusal:
                preview, error = None, refusal.message
            other = 0 if character else namesake(seen, name)
            return render_template(
                "play/sheet_files/preview.html",
                game=seen,
                asked=asked,
                preview=preview,
                other=other,
                error=error,
            )

    return form_page(submit, draw) if "save" in request.form else draw("")
