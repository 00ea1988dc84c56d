"""The main job, from a site with no accounts to a finished conflict and an audited roll."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, press
from tests.support.journeys import fight_to_the_end, fill, offered, post
from tests.support.logs import builds_of, log_size
from tests.support.people import PASSWORD
from tests.support.servers import eventually, serving

MARA = {
    "name": "Mara",
    "ability-physical": "4",
    "ability-social": "2",
    "skill-athletics": "8",
    "skill-stealth": "7",
    "backstory-1-name": "Old Flame",
    "backstory-1-value": "3",
    "backstory-2-name": "Roof Runner",
    "backstory-2-value": "2",
}


def sign_up(page, address, name, button):
    page.goto(address)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    press(page, button)


@pytest.mark.parametrize(
    ("scripts", "viewport"), [(True, PHONE), (False, DESKTOP)], ids=["scripts", "no scripts"]
)
def test_a_game_is_opened_played_replayed_and_audited(env, site, tabs, scripts, viewport):
    with serving(env, "serve", "--processes", "1", stdout=subprocess.PIPE, text=True) as server:
        setup = next(line for line in server.stdout if "/setup/" in line).split()[-1]
        gm, player = (tabs(server.url, scripts=scripts, viewport=viewport) for _ in range(2))
        check = assert_accessible if scripts else lambda page: None

        sign_up(gm, setup, "gale", "Make the account")
        gm.get_by_role("link", name="New game").click()
        gm.fill("[name=name]", "The Salt Road")
        gm.check("[value=fursona]")
        press(gm, "Open the game")
        home = gm.url
        gm.get_by_role("link", name="Invite your players").click()
        press(gm, "Make an invite link")
        sign_up(player, gm.locator("input[readonly]").first.input_value(), "ann", "Join the game")

        player.get_by_role("link", name="Build one").click()
        fill(player, MARA | {"skill-stealth": "9"})
        if not scripts:
            press(player, "Check")
        expect(player.locator("#problems")).to_contain_text("Skill dice: 17 placed, of 15")
        check(player)
        fill(player, MARA)
        press(player, "Save")
        sheet = player.url

        gm.goto(f"{home}/forms/rules")
        gm.check("[name='f.rule-experience']")
        press(gm, "Save")
        gm.goto(f"{home}/forms/npc")
        fill(gm, {"name": "Grub", "skill-athletics": "2"})
        press(gm, "Save")
        gm.goto(sheet)
        press(gm, "Approve Mara's sheet")
        gm.goto(f"{home}/threads/new")
        gm.fill("[name=title]", "At the gate")
        press(gm, "Open the thread")
        thread = gm.url.partition("?")[0]
        post(gm, thread, "The gate is shut. [session start]")

        rolled = post(player, thread, "I climb. [roll 5d6]")
        expect(rolled.locator(".outcome")).to_contain_text("success")
        audit = rolled.locator("a.roll-number").get_attribute("href")
        spend = offered(player, thread, ["spend Old Flame power"])
        expect(post(player, thread, spend)).to_contain_text("tokens down from 2 to 1")

        post(gm, thread, "[conflict Athletics + Physical: Mara vs Grub: the yard]")
        ending = ["last chance", "concede"]
        fight_to_the_end(
            thread,
            {player: [*ending, "attack", "consequence"], gm: ["confirm", *ending, "tie fail", "attack Mara"]},
        )
        check(gm)
        post(gm, thread, "[session end]")

        # No page that reads the record has been opened since, so only the worker can have done this.
        game = home.rpartition("/")[2]
        eventually(lambda: builds_of(site, game)["record"].size == log_size(site, game))
        player.goto(f"{home}/conflicts")
        expect(player.locator(".conflict.over .status")).to_contain_text(re.compile("the gate opens|fail"))
        player.goto(f"{home}/ledger")
        expect(player.get_by_role("main")).to_contain_text("tokens: 1")
        check(player)

        player.goto(sheet)
        player.get_by_text("Mara improves").click()
        player.get_by_text("A new skill, for 2 EXP…").click()
        player.get_by_role("combobox").select_option("Dodge")
        press(player, "A new skill, for 2 EXP")
        expect(player.get_by_role("status")).to_contain_text("EXP down from 2 to 0")
        expect(player.locator(".blocks li", has_text="Dodge")).to_have_text("Dodge 1")
        check(player)

        player.goto(f"{home}/rolls")
        check(player)
        player.locator(f"a[href='{audit}']").first.click()
        expect(player.get_by_role("main")).to_contain_text("I climb.")
        checker = "Your browser" if scripts else "The server"
        expect(player.get_by_text(f"{checker} worked these dice out")).to_be_visible()
        check(player)
