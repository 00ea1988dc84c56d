"""The one way that anything says no to a player."""


class Refused(Exception):
    """An action that can't be taken.

    `message` names the cause in plain text. Each of `fixes` is a whole tag to use in its place.
    Both use only what the person refused may see.
    """

    def __init__(self, message: str, *fixes: str) -> None:
        super().__init__(message)
        self.message = message
        self.fixes = fixes

    def __str__(self) -> str:
        return f"{self.message} Try {' or '.join(self.fixes)}." if self.fixes else self.message


class Moot(Refused):
    """It is so already, or the character is out of it. A tag for a mob passes such a member over."""


class Unknown(Refused):
    """The verb knows nothing by that name, or anything close to it."""


class Misspelt(Refused):
    """A name that is close to a known one. Whoever has the whole tag can turn that into a fix."""

    def __init__(self, message: str, typed: str, meant: str) -> None:
        super().__init__(message)
        self.typed = typed
        self.meant = meant
