"""An invite, an application or a file that leads nowhere says why."""

import gzip
import zipfile
from html import unescape
from io import BytesIO

import pytest

from forum.people.accounts.accounts import account_named
from tests.support.guests import Guest
from tests.support.people import PASSWORD, Person


def test_an_archived_games_invite_says_so_makes_no_account_and_works_once_it_is_reopened(app, table):
    game, cy = f"/games/{table.game}", Guest(app)
    link = f"/invites/{table.gale.api('POST', f'{game}/invites')['code']}"
    table.gale.api("PATCH", game, archived=True)
    for answer in (cy.get(link), cy.get(f"/api{link}"), cy.submit(link, username="cy", password=PASSWORD)):
        assert (answer.status_code, "The Salt Road is archived" in answer.text) == (422, True)
    assert account_named(table.site, "cy") is None
    table.gale.api("PATCH", game, archived=False)
    assert cy.submit(link, username="cy", password=PASSWORD).location == game


@pytest.mark.parametrize(
    ("new", "answer", "says"),
    [
        (True, None, "your name and password aren't kept"),
        (True, True, "already said yes, so you have an account. Sign in as cy."),
        (True, False, "already declined"),
        (False, None, "Your application is withdrawn."),
        (False, True, "already said yes. You can leave"),
        (False, False, "already declined"),
    ],
)
def test_withdrawing_tells_both_sides_what_became_of_the_application(app, table, new, answer, says):
    listing, cy = f"/directory/{table.game}", Guest(app)
    table.gale.api("PATCH", f"/games/{table.game}", recruiting=True)
    if not new:
        cy.sign_in(Person(app, "cy").name)
    cy.submit(f"{listing}/newcomer", username="cy", password=PASSWORD, text="A bard.")
    applications = f"/games/{table.game}/applications"
    hers = f"{applications}/{table.gale.api('GET', applications)['applications'][0]['account']}"
    if answer is not None:
        table.gale.api("POST", hers, accepted=answer)
    for _ in range(2):
        assert says in unescape(cy.get(cy.submit(f"{listing}/withdraw").location).text)
    assert "was withdrawn, has expired, or was answered already" in table.gale.submit(hers, answer="yes").text
    if new and answer is None:
        page = cy.submit(listing, text="A skald.").text
        assert [part in page for part in ("was withdrawn", "A skald.", 'name="username"')] == [True] * 3


def test_another_file_in_place_of_the_archive_is_named(table):
    game = f"/games/{table.game}"
    story, rolls, archive = (
        table.gale.browser.get(f"{game}/{path}").data for path in ("export/story", "rolls.csv", "export")
    )
    with zipfile.ZipFile(zipped := BytesIO(), "w") as folder:
        folder.writestr("game.jsonl", archive)
    for data, named in [
        (story, "a game's story"),
        (b"\xef\xbb\xbf" + story.upper().replace(b"\n", b"\r\n"), "a game's story"),
        (rolls, "a spreadsheet of rolls"),
        (b'{"format":"rollbook-receipts/1","game":"x","receipts":[]}', "a file of receipts"),
        (zipped.getvalue(), "is compressed"),
        (gzip.compress(archive), "is compressed"),
    ]:
        answer = table.gale.submit("/games/import", archive=(BytesIO(data), "game.jsonl"))
        assert (answer.status_code, named in unescape(answer.text), "fails its audit" in answer.text) == (
            422,
            True,
            False,
        )
