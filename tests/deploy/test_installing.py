"""Rollbook as people get it: from a wheel, from a git URL, and by `make` in a fresh clone."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
import requests

from events.settings import Settings
from events.site import Site
from tests.support.logs import builds_of, log_size
from tests.support.people import PASSWORD, csrf_token
from tests.support.servers import (
    environment,
    eventually,
    free_port,
    listening,
    redis_server,
    rollbook,
    running,
    serving,
)

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv", path=f"{ROOT / '.uv/bin'}{os.pathsep}{os.environ['PATH']}")


def run(*command, cwd=ROOT, **more):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(UV, "build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD').strip()}"


@pytest.fixture
def queue(request):
    with redis_server() if request.param == "redis" else nullcontext("") as url:
        yield url


# The other tests run beside the development tools, whose own dependencies can hide one that Rollbook lacks.
@pytest.mark.parametrize(
    ("source", "queue"),
    [(wheel, "folder"), (wheel, "redis"), pytest.param(git_url, "folder", marks=pytest.mark.long)],
    indirect=["queue"],
)
def test_an_installed_rollbook_serves_a_game_and_replays_a_roll_through_a_worker(source, queue, tmp_path):
    tools = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    run(UV, "tool", "install", "--python", sys.executable, source(tmp_path), env=os.environ | tools)
    program, env = tmp_path / "bin/rollbook", environment(tmp_path / "data", redis=queue)
    rollbook(
        "user", "add", "gale", "--password-stdin", text=PASSWORD, env=env, program=program
    ).check_returncode()
    gale = requests.Session()
    gale.headers["Authorization"] = (
        f"Bearer {rollbook('user', 'token', 'gale', env=env, program=program).stdout.strip()}"
    )

    with serving(env, "serve", "--processes", "1", program=program) as server:
        game = gale.post(f"{server.url}/api/games", json={"name": "Salt", "system": "fursona"}).json()["id"]
        thread = gale.post(f"{server.url}/api/games/{game}/threads", json={"title": "Gate"}).json()
        posted = gale.post(
            f"{server.url}/api/threads/{thread['id']}/posts", json={"text": "[roll 5d6]"}
        ).json()
        site = Site(Settings.read(env))

        def replayed():
            return builds_of(site, game)["record"].size == log_size(site, game)

        eventually(replayed)  # before any page is asked for, since a page would catch up by itself
        assert gale.get(f"{server.url}/api/games/{game}/rolls").json()["rolls"] == posted["rolls"] != []
        page = signed_in(server.url, "gale", PASSWORD).get(thread["url"]).text
        assets = re.findall(r'<(?:link|script) [^>]*(?:href|src)="(/[^"]+\.(?:css|js|svg)[^"]*)"', page)
        assert "5d6" in page
        assert {requests.get(server.url + asset).status_code for asset in assets} == {200}
        site.close()
        server.terminate()
        assert server.wait(60) == 0
    assert not list((tmp_path / "data").glob("*-wal"))


def signed_in(url, name, password):
    browser = requests.Session()
    form = {
        "username": name,
        "password": password,
        "csrf_token": csrf_token(browser.get(f"{url}/login").text),
    }
    assert browser.post(f"{url}/login", data=form, allow_redirects=False).status_code == 303
    return browser


@pytest.mark.long
def test_make_install_and_make_demo_work_in_a_fresh_clone(tmp_path):
    clone, port, output = tmp_path / "clone", free_port(), tmp_path / "output"
    env = environment(tmp_path / "data") | {"PYTHONUNBUFFERED": "1"}
    run("git", "clone", ROOT, clone)
    run("make", "install", cwd=clone, env=env)
    assert run(clone / ".venv/bin/rollbook", "roll", "2d6", "--faces", "3,4").strip().endswith("7")

    with output.open("w") as log, running("make", "-C", clone, "demo", f"PORT={port}", env=env, stdout=log):
        eventually(lambda: listening(port), 300)
        name, password = re.search(r"Sign in as (\w+).* password (\S+)", output.read_text()).groups()
        url = f"http://127.0.0.1:{port}"
        assert len(signed_in(url, name, password).get(f"{url}/api/games").json()["games"]) > 0
    assert run("git", "status", "--porcelain", cwd=clone) == ""
