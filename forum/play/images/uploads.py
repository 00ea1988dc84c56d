"""Takes an upload from a page or from the API. Who may upload is checked before the costly decoding."""

from events.view import open_view
from events.writing import pictures
from events.writing.writer import Actor
from forum.play.images.encoding import BANNER, PORTRAIT, encode
from forum.web.refs import Ref


def upload_picture(actor: Actor, upload: bytes) -> Ref:
    with open_view(actor.site, actor.game, actor.account) as view:
        view.require_player()
    return Ref(actor.game, pictures.add_picture(actor, encode(upload)))


def upload_portrait(actor: Actor, character: int, upload: bytes, version: str = "") -> None:
    with open_view(actor.site, actor.game, actor.account) as view:
        pictures.require_portraitist(view, character)
    pictures.set_portrait(actor, character, encode(upload, PORTRAIT), version)


def upload_banner(actor: Actor, upload: bytes) -> None:
    with open_view(actor.site, actor.game, actor.account) as view:
        view.require_gm()
    pictures.set_banner(actor, encode(upload, BANNER))


def markdown_for(picture: Ref) -> str:
    return f"![Describe the picture](/images/{picture})"
