"""A cookie that was found good is remembered, which changes nothing for its holder or for a forger."""

import time

from flask import flash, session


def opened(app, cookie):
    with app.test_request_context(headers={"Cookie": f"rollbook={cookie}"}):
        found = {name: repr(value) for name, value in session.items()}
        flash("Meanwhile.")
    return found


def signed(app, **held):
    return app.session_interface.get_signing_serializer(app).dumps(held)


def test_what_one_request_does_to_its_session_reaches_no_other(app):
    cookie = signed(app, _flashes=[("message", "Saved.")])
    assert [opened(app, cookie) for _ in range(3)] == [{"_flashes": "[('message', 'Saved.')]"}] * 3


def test_a_cookie_that_was_good_is_refused_once_it_is_changed_or_old(app, monkeypatch):
    cookie = signed(app, secret="ours")
    forged = signed(app, secret="theirs").partition(".")[0] + cookie[cookie.index(".") :]
    assert (opened(app, cookie), opened(app, forged)) == ({"secret": "'ours'"}, {})
    later = time.time() + app.permanent_session_lifetime.total_seconds() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert opened(app, cookie) == {}
