from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from events.view import GameView
from events.writing.actions import take_action
from forum.play.items.forms import choices_in, tag_of
from forum.play.posts.hindsight import view_after
from forum.web.context import actor, view_game
from forum.web.submission import form_page
from rules.scene import Scene
from rules.table.items.showing import ShownPack, pack_texts, shown_holders, shown_pack

pages = Blueprint("items", __name__)


def packs_in(view: GameView, scene: Scene) -> list[ShownPack]:
    view.preload_names(pack_texts(scene.table))
    return [shown_pack(scene, holder) for holder in shown_holders(scene)]


@pages.route("/games/<game:game>/items", methods=["GET", "POST"])
def index(game: str) -> ResponseReturnValue:
    def submit() -> str:
        with view_game(game) as seen:
            seen.require_player()
        take_action(actor(game), tag_of(request.form))
        flash("Done. It is in the ledger.")
        return request.path

    def draw(error: str) -> str:
        with view_after(game, post := request.args.get("post", "")) as (seen, scene):
            packs = packs_in(seen, scene)
            choices = choices_in(scene, packs) if seen.reader.plays and not post else None
            return render_template(
                "play/items/index.html", game=seen, packs=packs, choices=choices, past=post, error=error
            )

    return form_page(submit, draw)
