"""A monster is pasted in on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_signing import doubts, report
from tests.rules.sheet_files.monsters import NEW
from tests.support.browser import PHONE, assert_accessible, press
from tests.support.people import Table
from tests.support.rolling import go


@pytest.fixture
def table(app):
    return Table.of(app, "freeform", preset="5e")


def test_the_sheet_its_pack_and_its_mob_are_all_signed(table, seat):
    gale = go(seat(table.gale, viewport=PHONE), f"/games/{table.game}/characters/import")
    gale.get_by_label("Or paste a stat block").fill(NEW)
    press(gale, "Show the sheet")
    assert_accessible(gale)
    before = report(table).signers.signed
    gale.get_by_label("Copies").fill("2")
    press(gale, "Save")
    gale.wait_for_selector("html[data-watched]")
    expect(gale.get_by_role("heading", level=1)).to_have_text("Bog Warden")
    assert (report(table).signers.signed - before, doubts(table)) == (3, {})
