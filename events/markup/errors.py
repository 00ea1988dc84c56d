"""Refusals that point at a place in the text."""

from rules.refusal import Refused


class TagError(Refused):
    """The post can't be read. `text[start:end]` is the part at fault."""

    def __init__(self, message: str, *fixes: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message, *fixes)
        self.start = start
        self.end = end


class Flaw(Refused):
    """A fault in a segment's Markdown, which has no offsets into the post. `near` is the source at fault."""

    def __init__(self, message: str, near: str) -> None:
        super().__init__(message)
        self.near = near
