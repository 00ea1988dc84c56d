"""A thread's section, as its forms have it."""

from flask import request

from events.game.state import Section
from forum.web.submission import chosen


def asked_section() -> Section | None:
    return chosen("section", Section) if "section" in request.form else None
