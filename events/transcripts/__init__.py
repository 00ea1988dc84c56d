"""Reading a thread that was played on another site. Nothing here is stored, and nothing is fetched."""

from events.transcripts.message import Message, OldPassage, OldPicture, OldRoll, OldVoice
from events.transcripts.opening import open_transcript
from events.transcripts.transcript import Choices, Question, Transcript

__all__ = [
    "Choices",
    "Message",
    "OldPassage",
    "OldPicture",
    "OldRoll",
    "OldVoice",
    "Question",
    "Transcript",
    "open_transcript",
]
