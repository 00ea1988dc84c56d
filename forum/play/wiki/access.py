"""Who reads and edits a page, as its forms and the API have it."""

import re

from flask import request

from events.writing.pages import PageMembers
from forum.web.context import number_in
from rules.audience import TABLE, Audience
from rules.refusal import Refused


def members_in(audience: Audience) -> PageMembers:
    return "everyone" if audience == TABLE else [int(n) for n in re.findall(r"member:(\d+)", audience)]


def asked_members(name: str) -> PageMembers | None:
    """None where the form has no such field."""
    ticked = [number_in({name: each}, name) or 0 for each in request.form.getlist(name)]
    match request.form.get(f"{name}_are"):
        case "chosen":
            return ticked
        case None if not ticked:
            return None
        case "gms" if not ticked:
            return []
        case "everyone" if not ticked:
            return "everyone"
    raise Refused(f"You ticked some {name}. Choose “Only the people ticked” too, or untick them.")
