from typing import NamedTuple


class Notice(NamedTuple):
    """A notification in words, for one reader."""

    game: str
    """Its name."""
    says: str
    excerpt: str
    path: str
    thread: str = ""
    """Its title."""
    dice_falling: bool = False
    """What can't be reworded once it is sent should wait a moment for the outcome."""
    plain_post: bool = False
    """It tells of a post that has nothing addressed to its reader."""

    @property
    def sentence(self) -> str:
        return f"{self.says} in “{self.thread}”" if self.thread else self.says
