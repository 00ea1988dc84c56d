import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from forum.hosting.cli import main
from forum.play.odds.wording import NO_FIGURE
from tests.rules.pages import page_with_examples
from tests.support.people import Table

DOCS = page_with_examples("odds.md")


@pytest.mark.parametrize(("typed", "printed"), re.findall(r"^\$ rollbook (.*)\n([^$`]*)", DOCS, re.M))
def test_the_docs_commands(typed, printed):
    assert CliRunner().invoke(main, shlex.split(typed)).output == printed


@pytest.mark.parametrize(("text", "why"), [("1000d1000", NO_FIGURE), ("5d6>4", "5d6>=4"), ("1d0", "side")])
def test_the_command_says_why_it_has_no_figure(text, why):
    result = CliRunner().invoke(main, ["odds", text])
    assert (result.exit_code, result.stdout, why in result.stderr) == (2, "", True)


def test_icepool_is_loaded_only_for_a_figure():
    code = (
        "import sys, forum.play.odds.views, forum.play.posts.api, rules.freeform.system, rules.fursona.system"
    )
    subprocess.run([sys.executable, "-c", f"{code}; assert 'icepool' not in sys.modules"], check=True)


def test_a_server_loads_icepool_before_its_first_preview(env):
    code = "import os, sys; from forum.hosting.running.server import _load_app; _load_app(os.getppid())"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'icepool' in sys.modules"], check=True, env=env)


def test_a_roll_on_a_table_has_the_odds_of_its_dice_unless_it_is_secret(table):
    table.gale.post(table.thread, "[table new Sky: 1-3 Sun; 4 Rain] [secret table new Doom: Soon; Later]")
    table.gale.post(table.thread, "[table Sky +1] [table Doom]")
    open_, secret = (table.ann.api("GET", f"/games/{table.game}/rolls/{n}/odds")["odds"] for n in (1, 2))
    assert (open_, secret) == ([{"chances": dict.fromkeys("2345", 0.25)}], [])


def test_a_preview_has_the_chance_and_a_rolls_page_marks_the_result(app):
    table = Table.of(app, "freeform")
    text = "[roll 1d4 vs 2: <b>] [secret roll 2d6] [roll 1000d1000 vs 9]"
    preview = table.ann.api("POST", f"/threads/{table.thread}/preview", text=text)
    quarters = {"chances": dict.fromkeys("1234", 0.25), "passes": 0.75}
    assert [tag.get("odds") for tag in preview["tags"]] == [
        [{"text": "75% to pass", "odds": quarters}],
        None,
        [{"text": NO_FIGURE, "odds": None}],
    ]
    assert '<span class="odds">75% to pass</span>' in preview["html"]

    value, rolls = table.ann.post(table.thread, text)["rolls"][0]["value"], f"/games/{table.game}/rolls"
    page = table.bo.page(f"{rolls}/1")
    assert re.findall(r'<rect [^>]*class="fell"><title>(.*?)<', page) == [f"{value}: 25%"]
    assert f"{value} or less: {value * 25}%. The chance to pass was 75%." in page
    assert NO_FIGURE in table.bo.page(f"{rolls}/3")
    assert [table.bo.api("GET", f"{rolls}/{n}/odds")["odds"] for n in (1, 2, 3)] == [[quarters], [], [None]]
    assert "The odds" not in table.bo.page(f"{rolls}/2")
    assert "The odds" in table.ann.page(f"{rolls}/2")
