"""What a view needs from its request: the site, the account, and a visit or a pen for a game."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import cast

from flask import current_app, g, request
from werkzeug.exceptions import BadRequest, Unauthorized

from events.projections.builds import Projection
from events.site import Site
from events.visit import Visit, visiting
from events.writing.writer import Pen
from forum.accounts.accounts import Account

LONGEST_KEY = 200


def site() -> Site:
    return cast(Site, current_app.extensions["rollbook"])


def visitor() -> Account | None:
    return cast(Account | None, g.get("account"))


def signed_in() -> Account:
    if (account := visitor()) is None:
        raise Unauthorized
    return account


def visit(game: str, *projections: Projection) -> AbstractContextManager[Visit]:
    account = visitor()
    return visiting(site(), game, account.id if account else "", *projections)


def pen(game: str) -> Pen:
    return Pen(site(), game, signed_in().id, idempotency_key())


def idempotency_key() -> str:
    key = request.headers.get("Idempotency-Key") or request.form.get("key", "")
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise BadRequest(f"An idempotency key is at most {LONGEST_KEY} printable characters.")
    return key


def number_in(values: Mapping[str, str], name: str) -> int | None:
    """A whole number from a query or a form, or None where it is left out."""
    text = values.get(name, "").strip()
    if text and not re.fullmatch("[0-9]{1,9}", text):
        raise BadRequest(f"“{name}” must be a whole number.")
    return int(text) if text else None


def absolute(path: str) -> str:
    return request.host_url + path.removeprefix("/")
