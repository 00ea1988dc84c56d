"""Reading a thread that was played on another site. Nothing here is stored, and nothing is fetched."""

from events.transcripts.message import Message, OldRoll, Passage, Picture, Voice
from events.transcripts.opening import open_transcript
from events.transcripts.transcript import Choices, Progress, Question, Transcript

__all__ = [
    "Choices",
    "Message",
    "OldRoll",
    "Passage",
    "Picture",
    "Progress",
    "Question",
    "Transcript",
    "Voice",
    "open_transcript",
]
