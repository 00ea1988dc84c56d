"""No statement of a request or a worker does more work because the game is longer.

SQLite counts the steps of its own machine, so nothing here is timed.
"""

import re
import secrets
from collections import Counter
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from events.log.hashing import commit_nonce
from events.projections.story import STORY
from events.reading.threads import PAGE, read_page
from events.store.sqlite import driver
from events.view import open_view
from events.writing.takedowns import PostEraser
from tests.forum.notices.notifications import doing
from tests.support.cast import add_character
from tests.support.exports import chat, imported
from tests.support.logs import finish_work, number
from tests.support.routes import Caller, routes
from tests.support.signers import text

STRIDE = 10
# These give or count all of a game or a thread, or more rolls at once than the short game has.
WHOLE = re.compile(r"/export|\.csv$|/whole$|/luck$|/directory|^/api/.*/rolls$")


@contextmanager
def most_steps(site):
    """Of any one run of each statement. Lists of parameters count as one."""
    most, running = Counter(), {}

    def begin(con, _, sql, *__):
        name, connection = re.sub(r"[?:]\w*(?:[,() ]+[?:]\w*)*", "?", " ".join(sql.split())), driver(con)
        running[connection] = 0

        def step():
            running[connection] += STRIDE
            most[name] = max(most[name], running[connection])

        connection.set_progress_handler(step, STRIDE)

    sa.event.listen(site.database.engine, "before_cursor_execute", begin)
    yield most
    sa.event.remove(site.database.engine, "before_cursor_execute", begin)
    for connection in running:
        connection.set_progress_handler(None, 0)


def catch_up(table):
    finish_work(table.site, table.game)
    doing.work(table.site)


def lengthen(table, rounds):
    for _ in range(rounds):
        post = table.ann.post(table.thread, "A word, @bo. [roll 2d6: again] [whisper gale]Hush.[/whisper]")
        table.gale.post(table.thread, "[whisper ann][award Mara 1 token][/whisper]")
        table.bo.api("PUT", f"/posts/{post['id']}/reactions/love")
    catch_up(table)
    for each in (table.gale, table.ann, table.bo):
        each.api("POST", f"/games/{table.game}/read")  # Unread whispers are counted one by one.


def play(table):
    """The workers keep up, so each step meets what the one before has left in the database."""
    ann, gale, nonce = table.ann, table.gale, secrets.token_bytes(32)
    post = ann.post(table.thread, "@bo @gale [roll 2d6: a try]", commitment=text(commit_nonce(nonce)))
    path, roll = f"/posts/{post['id']}", post["rolls"][0]["number"]
    for step in (
        lambda: ann.api("POST", f"/games/{table.game}/rolls/{roll}/open", nonce=text(nonce)),
        lambda: ann.api("PATCH", path, text="[whisper gale][roll 2d6: a try][/whisper] [roll 1d6]"),
        lambda: gale.post(table.thread, f"[void #{roll}: no]"),
        lambda: doing.call(table, [1], "[roll 2d6]"),
        lambda: ann.post(table.thread, "[roll 2d6]", character=1),
        lambda: ann.api("DELETE", path),
        lambda: gale.actor(table.game).write(
            "", PostEraser(table.site, table.game, number(post["id"])).erase
        ),
    ):
        catch_up(table)
        step()
    catch_up(table)


def read_everything(app, table):
    post = table.ann.post(table.thread, "A word. [roll 2d6]")["id"]
    values = {"game": table.game, "thread": table.thread, "post": post, "character": f"{table.game}-1"}
    values |= {"number": 1, "member": 2}
    callers = [Caller(app, each) for each in (table.gale, table.ann, table.bo)]
    for route in routes(app):
        known = set(re.findall(r":(\w+)>", route.rule)) <= values.keys()
        if route.method == "GET" and known and not WHOLE.search(route.rule):
            (path,) = route.paths({name: [value] for name, value in values.items()})
            for caller in callers:
                caller.send("GET", path, query={"q": "word"})


def test_no_statement_takes_more_steps_as_a_game_grows(app, fursona):
    add_character(fursona, fursona.ann, "Mara")
    found = []
    for rounds in (60, 240):
        lengthen(fursona, rounds)
        with most_steps(fursona.site) as most:
            play(fursona)
            read_everything(app, fursona)
        found.append(most)
    short, long = found
    assert len(long) > 80
    grown = {sql: (short[sql], steps) for sql, steps in long.items() if steps > 2 * short[sql] + 300}
    assert grown == {}


@pytest.mark.parametrize("engine", ["postgresql"])
def test_postgresql_reads_no_earlier_posts_for_the_last_page(table):
    thread = number(table.thread)
    imported(table, chat(*(("Old hand", f"Line {line}") for line in range(30 * PAGE))), thread=thread)
    with table.site.database.write() as con:
        con.exec_driver_sql("ANALYZE")
    scanned = sa.text(
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'story_posts'"
    )
    with open_view(table.site, table.game, table.ann.account.id, STORY) as view:
        before = view.con.scalar(scanned)
        assert len(read_page(view, thread, None).posts) == PAGE
        assert PAGE <= view.con.scalar(scanned) - before < 2 * PAGE
