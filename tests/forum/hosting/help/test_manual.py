import os
import re
import subprocess
from pathlib import Path

import pytest

from forum.hosting.help import manual
from tests.support.people import Person
from tests.support.servers import ROLLBOOK


@pytest.mark.parametrize("name", sorted(manual.page_names()))
def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(name):
    for link in re.findall(r'href="(?!https?:)([^"]*)"', manual.render(name).html):
        page, _, heading = link.partition("#")
        target = page.removeprefix("/help/") or name
        assert target in manual.page_names(), link
        assert not heading or f'id="{heading}"' in manual.render(target).html, link


def test_the_index_lists_every_page_and_the_site_serves_it_to_guests(app):
    index = app.test_client().get("/help").text
    assert set(re.findall(r'href="/help/([\w-]+)"', index)) >= manual.page_names() - {"README"}
    assert "A guide for GMs" in app.test_client().get("/help/gms").text


def test_the_guides_pictures_are_served(app):
    guest = app.test_client()
    for guide in ("players", "gms"):
        (picture,) = re.findall(r'<img src="(pictures/[^"]+)" alt="[^"]', guest.get(f"/help/{guide}").text)
        assert guest.get(f"/help/{picture}", buffered=True).mimetype == "image/webp"
    assert guest.get("/help/pictures/none.webp").status_code == 404


def test_each_cell_of_a_wide_table_names_its_column():
    cells = re.findall(r'<td data-label="(\w+)">(?:<code>)?([^<]*)', manual.render("dice").html)
    assert cells[8:12] == [("Write", "d%"), ("Meaning", "1 to 100"), ("Dice", "42"), ("Result", "42")]


def test_the_api_pages_examples_run(app, server):
    page = (manual.DOCS / "api.md").read_text()
    path = f"{Path(ROLLBOOK).parent}:{os.environ['PATH']}"
    env = os.environ | {"TOKEN": Person(app, "ann").token, "SITE": server, "PATH": path}

    def run(script):
        return subprocess.run(
            ["bash", "-euc", script], env=env, capture_output=True, text=True, check=True
        ).stdout

    assert '"number": 1' in run(re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1])
    command, printed = re.search(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL).groups()
    assert run(command) == printed
