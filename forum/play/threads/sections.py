"""A thread's section, as its forms have it."""

from flask import request

from events.game.state import ThreadSection
from forum.web.submission import chosen


def asked_section() -> ThreadSection | None:
    return chosen("section", ThreadSection) if "section" in request.form else None
