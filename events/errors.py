"""Why a request can't be served. Input that breaks a rule raises `rules.refusal.Refused` instead."""


class Missing(Exception):
    """It doesn't exist, or the reader may not know that it does."""


class Forbidden(Exception):
    pass


class KeyReused(Exception):
    """An idempotency key came back with other content."""


class Rebuilding(Exception):
    """A projection is too far behind to catch up within a request."""


class Unreadable(Exception):
    """An event can't be decoded or applied. Nothing that depends on it may go on."""

    def __init__(self, position: int) -> None:
        super().__init__(
            f"Entry {position} of this game's log can't be read, so the game stops there. "
            "The site's admin can find the cause in the server's output."
        )
        self.position = position


class CannotStart(Exception):
    """A setting, or the database it names, is unusable."""
