import re

import pytest
import sqlalchemy as sa

from forum.people.mail.outbox import NO_ADDRESS, confirmed_address
from forum.people.mail.tables import addresses, outbox
from tests.support.clock import let_pass
from tests.support.guests import Guest
from tests.support.people import PASSWORD, Person

NEW = "tin owl ladder"


@pytest.fixture
def ann(app, site, monkeypatch):
    """She has a confirmed address, on a site whose letters wait in the outbox."""
    monkeypatch.setenv("ROLLBOOK_SMTP_URL", "smtp://127.0.0.1:2525")
    monkeypatch.setenv("ROLLBOOK_MAIL_FROM", "forum@example.org")
    monkeypatch.setenv("ROLLBOOK_URL", "http://localhost")
    ann = Person(app, "ann")
    row = {"confirmed": "ann@example.org", "unconfirmed": "", "digest": b"", "asked": 0, "asks": 0}
    with site.database.write() as con:
        con.execute(addresses.insert().values(account=ann.account.id, **row))
    return ann


def letters(site):
    with site.database.read() as con:
        return con.execute(sa.select(outbox)).all()


def mailed_link(app, site):
    assert Guest(app).submit("/reset", username=" ANN").status_code == 303
    [letter] = letters(site)
    assert letter.recipient == "ann@example.org"
    return re.search(r"http://localhost(/reset/\S+)", letter.body)[1]


def test_a_mailed_link_works_once_and_ends_all_else_that_opens_the_account(app, site, ann):
    ann.page("/account")
    link, guest = mailed_link(app, site), Guest(app)
    assert guest.submit(link, password="password").status_code == 422
    assert guest.submit(link, password=NEW).status_code == 303
    assert guest.get("/api/account").json["name"] == "ann"
    assert ann.browser.get("/api/account").status_code == ann.request("GET", "/account").status_code == 401
    assert Guest(app).submit(link, password="another one again").status_code == 404
    assert Guest(app).sign_in("ann", NEW).status_code == 303
    assert "Your password was changed" in [letter.subject for letter in letters(site)]


@pytest.mark.parametrize("removed", [False, True], ids=["changed", "removed"])
def test_a_mailed_link_ends_with_the_address_that_it_went_to(app, site, ann, removed):
    link = mailed_link(app, site)
    ann.api("PUT", "/notifications/address", address="new@example.org", password=PASSWORD)
    assert Guest(app).get(link).status_code == 200
    if removed:
        ann.api("DELETE", "/notifications/address")
    else:
        ann.api("POST", re.search(r"/notifications/address/[\w-]+", str(letters(site)))[0])
    assert Guest(app).submit(link, password=NEW).status_code == 404


def test_a_mailed_link_lasts_an_hour_and_is_no_token(app, site, ann, monkeypatch):
    link = mailed_link(app, site)
    assert ann.request("GET", "/account", {"Authorization": f"Bearer {link[7:]}"}).status_code == 401
    let_pass(monkeypatch, 3601)
    assert Guest(app).get(link).status_code == 404


def test_asking_for_a_link_tells_nothing_of_who_has_an_address(app, site, ann):
    Person(app, "bo")
    assert [Guest(app).call("/resets", username=name).status_code for name in ("ann", "bo", "x")] == [204] * 3
    assert len(letters(site)) == 1


@pytest.mark.both_databases
def test_an_address_gets_a_link_for_each_of_its_accounts_however_it_is_typed(app, site, ann):
    twin, unsure = Person(app, "twin"), Person(app, "unsure")
    with site.database.write() as con:
        for person, kind in ((twin, "confirmed"), (unsure, "unconfirmed")):
            con.execute(
                addresses.insert(), NO_ADDRESS | {"account": person.account.id, kind: "Ann@example.org"}
            )
    both = ["ann", "twin"]
    for typed, names in [
        (" ANN@Example.org\n", both),
        ("Ann Lee <ann@example.org>", both),
        ("mailto:ann＠example.org", both),
        ("@ann", ["ann"]),
        ("unsure", []),
        ("bo@example.org", []),
        ("", []),
    ]:
        assert Guest(app).submit("/reset", username=typed).status_code == 303
        assert sorted(re.search(r"password of (\w+)", each.body)[1] for each in letters(site)) == names, typed
        with site.database.write() as con:
            con.execute(outbox.delete())
    assert "Give one email address" in Guest(app).submit("/reset", username="ann@example").text
    assert "not your email address" in Guest(app).sign_in("ann@example.org").text


def applicant(app, ann, way_in):
    """The browser that cy applied with, and the id of the account that came of it."""
    game = ann.api("POST", "/games", name="The Salt Road", system="freeform")["id"]
    ann.api("PATCH", f"/games/{game}", recruiting=True)
    cy, form = Guest(app), {"username": "cy", "password": PASSWORD}
    cy.submit(f"/directory/{game}/newcomer", **form, text="A bard.", address="cy@example.org")
    [applied] = ann.api("GET", f"/games/{game}/applications")["applications"]
    if way_in == "accepted":
        ann.api("POST", f"/games/{game}/applications/{applied['account']}", accepted=True)
    else:
        cy.submit(f"/invites/{ann.api('POST', f'/games/{game}/invites')['code']}", **form)
    return cy, applied["account"]


def link_for_cy(app, site):
    with site.database.write() as con:
        con.execute(outbox.delete())
    Guest(app).submit("/reset", username="cy@example.org")
    return re.search(r"http://localhost(/reset/\S+)", letters(site)[0].body)[1]


@pytest.mark.parametrize("browser", ["applied with", "signed out of"])
def test_a_link_to_an_unconfirmed_address_works_only_in_the_applicants_browser(app, site, ann, browser):
    cy, account = applicant(app, ann, "accepted")
    if browser == "signed out of":
        cy = Guest(app)
        cy.sign_in("cy")
        cy.submit("/logout")
    link, stranger, member = link_for_cy(app, site), Guest(app), Guest(app)
    member.sign_in("ann")
    for other in (stranger, member):
        assert "never confirmed" in other.submit(link, password=NEW).text
    assert stranger.call(link.replace("/reset/", "/resets/"), password=NEW).status_code == 422
    assert Guest(app).sign_in("cy", NEW).status_code == 422

    assert cy.submit(link, password=NEW).status_code == 303
    assert cy.get("/api/account").json["name"] == "cy"
    with site.database.read() as con:
        assert confirmed_address(con, account) == "cy@example.org"
    assert Guest(app).submit(link_for_cy(app, site), password="another one again").status_code == 303


def test_an_unconfirmed_address_hears_nothing_of_an_admins_link_which_works_anywhere(app, site, ann):
    _, account = applicant(app, ann, "accepted")
    admin, before = Person(app, "root", admin=True), letters(site)
    code = admin.api("POST", f"/admin/people/{account}/reset", password=PASSWORD)["code"]
    assert Guest(app).call(f"/resets/{code}", password=NEW).status_code == 204
    assert letters(site) == before


@pytest.mark.parametrize("way_in", ["accepted", "invited"])
def test_the_address_on_an_application_gets_reset_links_and_no_notifications(app, site, ann, way_in):
    cy, account = applicant(app, ann, way_in)
    cy.sign_in("cy")

    def links():
        for typed in ("cy", "cy@example.org"):
            Guest(app).submit("/reset", username=typed)
        return [each.recipient for each in letters(site) if each.subject == "Reset your password"]

    assert links() == ["cy@example.org"] * 2
    assert "gets only reset links" in cy.get("/notifications/settings").text
    with site.database.read() as con:
        assert confirmed_address(con, account) is None
    cy.submit("/notifications/address/remove")
    assert len(links()) == 2


def test_without_mail_an_admin_makes_the_link_and_that_is_logged(app):
    admin, ann = Person(app, "root", admin=True), Person(app, "ann")
    assert "sends no email" in Guest(app).get("/reset").text
    path = f"/admin/people/{ann.account.id}/reset"
    assert admin.request("POST", path, password="a wrong guess").status_code == 422
    code = admin.api("POST", path, password=PASSWORD)["code"]
    assert Guest(app).call(f"/resets/{code}", password=NEW).status_code == 204
    assert Guest(app).sign_in("ann", NEW).status_code == 303
    [entry] = admin.api("GET", "/admin/log")["entries"]
    assert (entry["admin"], entry["deed"], entry["subject"]) == ("root", "made a password reset link", "ann")
