"""Checks the colours that members choose, and sets a character's."""

from events.game.changes import SpeechColourSet
from events.game.state import COLOURS, Colour
from events.writing.pictures import require_portraitist
from events.writing.writer import Writer, command
from rules.audience import TABLE
from rules.refusal import Refused


def colour_named(typed: str) -> Colour:
    name = typed.strip().lower()
    for colour in COLOURS:
        if colour == name:
            return colour
    if name:
        raise Refused(f"There is no such colour. Choose from {', '.join(COLOURS)}, or leave it empty.")
    return ""


@command
def set_speech_colour(writer: Writer, character: int, typed: str) -> None:
    require_portraitist(writer, character)
    if (colour := colour_named(typed)) != writer.state.game.speech_colours.get(character, ""):
        writer.append("change", SpeechColourSet(TABLE, writer.reader.member, character, colour))
