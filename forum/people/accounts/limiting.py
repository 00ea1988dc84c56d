"""Has each request take its turn, and charges it to its limits, before its view runs."""

import hmac
import math
import os
import time
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, IPv6Network, ip_address

import msgspec
import sqlalchemy as sa
from flask import Flask, Response, after_this_request, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from forum.people.accounts.accounts import name_key
from forum.people.accounts.browsers import known_browser
from forum.people.accounts.resets import asked_for
from forum.web.context import site, visitor
from forum.web.limits import policy, settings
from forum.web.limits.counting import Charge, Exceeded, Limit, charge, refund
from forum.web.limits.declaring import lane_of, limit_on
from forum.web.limits.harmless import was_harmless
from forum.web.limits.turns import Busy, current_turn
from rules.refusal import Refused
from rules.wording import counted

_BY_ADDRESS = ("sign-in", "register", "newcomer", "forgot")


class _Named(msgspec.Struct):
    username: str


def install_turns(app: Flask) -> None:
    app.before_request(partial(_take_turn, bounded=settings.read(os.environ)))


def install(app: Flask) -> None:
    if settings.read(os.environ):
        app.before_request(_limit)


def _take_turn(*, bounded: bool) -> ResponseReturnValue | None:
    if (turn := current_turn()) is None or (turn.has_body and g.get("impersonal")):
        return None
    account, writes = visitor(), request.method not in ("GET", "HEAD", "OPTIONS")
    view = current_app.view_functions.get(request.endpoint or "")
    lane = lane_of(view, writes=writes, guest=account is None) if view else None
    try:
        turn.take(account.id if account else _address(), lane, guest=account is None, bounded=bounded)
    except Busy:
        return _turned_away("The server is still busy with your other requests.", 5)
    return None


def _limit() -> ResponseReturnValue | None:
    account, writes = visitor(), request.method not in ("GET", "HEAD", "OPTIONS")
    view = current_app.view_functions.get(request.endpoint or "")
    kind = view and limit_on(view, writes=writes, guest=account is None)
    if not kind:
        return None
    who = account.id if account and kind not in _BY_ADDRESS else _address()
    charges, failures = [_charge(policy.LIMITS[kind], who)], []
    hashing = []
    if kind in ("sign-in", "password"):
        browser = known_browser(_username()) if kind == "sign-in" else ""
        failures = _failed_sign_in(who, browser) if kind == "sign-in" else charges
        charges, hashing = failures, [_charge(policy.PASSWORD_CHECKS, browser or who)]
    if kind in ("register", "newcomer"):
        hashing = [_charge(policy.PASSWORD_CHECKS, who)]
    if kind == "newcomer":
        # A name that has applied before needs its password, so this is a way to guess one.
        failures = [_charge(policy.NAME_FROM_ANYWHERE, name_key(_username()))]
        charges += failures
    if kind == "forgot":
        charges.append(_charge(policy.RESETS_FOR_NAME, _asked_to_reset()))
    effort = _charge(policy.EFFORT, who)._replace(amount=0) if kind in ("post", "preview") else None
    try:
        charge(
            site().database,
            [*charges, *hashing, *([effort] if effort else [])],
            patience=None if writes else 0.5,
        )
    except Exceeded as exceeded:
        return _turned_away(f"There have been too many {exceeded.limit.what}.", exceeded.wait)
    except sa.exc.OperationalError:
        # Nothing can be counted on a full disk or through a purge, and that is no time to refuse an export.
        if writes:
            raise
    began = time.thread_time()

    @after_this_request
    def settle(response: Response) -> Response:
        spent = round(1000 * (time.thread_time() - began))
        # The view's work is committed, so its answer has to go out whatever happens here.
        with suppress(sa.exc.SQLAlchemyError):
            if effort and spent > policy.FREE_EFFORT:
                charge(site().database, [effort._replace(amount=spent)], owed=True)
            if hashing and was_harmless():
                refund(site().database, charges)
            elif failures and response.status_code < 400:
                refund(site().database, failures)
        return response

    return None


def _failed_sign_in(address: str, browser: str) -> list[Charge]:
    """A browser that has signed in before counts alone, so that nobody else's guesses can shut it out."""
    if browser:
        return [_charge(policy.NAME_FROM_ADDRESS, browser)]
    name = name_key(_username())
    return [
        _charge(policy.LIMITS["sign-in"], address),
        _charge(policy.NAME_FROM_ADDRESS, f"{address} {name}"),
        _charge(policy.NAME_FROM_ANYWHERE, name),
    ]


def _charge(limit: Limit, who: str) -> Charge:
    message = f"{limit.what}/{who}".encode(errors="replace")
    return Charge(limit, hmac.digest(current_app.config["SECRET_KEY"], message, "sha256")[:16])


def _username() -> str:
    if request.blueprint != "api":
        return request.form.get("username", "")
    try:
        return msgspec.json.decode(request.get_data(), type=_Named).username
    except (ValueError, RecursionError):
        return ""


def _asked_to_reset() -> str:
    try:
        return asked_for(_username())
    except Refused:
        return _username()


def _address() -> str:
    """An IPv6 customer has a whole /64 to pick from."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _turned_away(reason: str, wait: int) -> ResponseReturnValue:
    pause = counted(wait, "second") if wait < 90 else counted(math.ceil(wait / 60), "minute")
    message = f"{reason} Try again in {pause}."
    headers = {"Retry-After": str(wait)}
    if request.blueprint == "api":
        return jsonify(message=message), 429, headers
    resendable = bool(request.form) and not request.files and "password" not in request.form
    return render_template("web/limits/wait.html", message=message, resendable=resendable), 429, headers
