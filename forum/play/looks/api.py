from msgspec import Struct

from events.errors import Missing
from events.writing.colours import set_speech_colour
from events.writing.pictures import set_banner
from forum.play.images.encoding import LARGEST_UPLOAD
from forum.play.images.uploads import upload_banner
from forum.web.api import call
from forum.web.context import actor, view_game
from forum.web.limits.declaring import limited
from forum.web.refs import Ref
from forum.web.sizes import accepts


class SpeechColour(Struct):
    colour: str = ""
    """red, orange, gold, green, teal, blue, purple, pink or slate. Empty leaves speech untinted."""


@call("PUT", "/games/<game:game>/banner", 204)
@accepts(LARGEST_UPLOAD)
@limited("upload")
def put_banner(game: str, body: bytes) -> None:
    """Set a game's banner, which is cropped to 3:1."""
    upload_banner(actor(game), body)


@call("DELETE", "/games/<game:game>/banner", 204)
@limited("upload")
def remove_banner(game: str) -> None:
    """Take a game's banner away."""
    set_banner(actor(game), None)


@call("GET", "/characters/<ref:character>/colour")
def show_colour(character: Ref) -> SpeechColour:
    """Get the colour of a character's speech."""
    with view_game(character.game) as seen:
        if character.number not in seen.characters:
            raise Missing
        return SpeechColour(seen.state.game.speech_colours.get(character.number, ""))


@call("PUT", "/characters/<ref:character>/colour", 204)
def put_colour(character: Ref, body: SpeechColour) -> None:
    """Set the colour of a character's speech, in old posts too."""
    set_speech_colour(actor(character.game), character.number, body.colour)
