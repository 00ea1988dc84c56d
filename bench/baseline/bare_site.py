"""The least that a forum on Rollbook's libraries could be: one thread, with no rules, log or audiences.

It has the same processes as `rollbook serve`, and an idle worker. Run it with a folder and a port.
"""

import fcntl
import gc
import os
import secrets
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from random import Random

from celery import Celery
from flask import Flask, redirect, request, session
from flask_wtf.csrf import CSRFProtect, generate_csrf
from granian import Granian
from granian.server.mp import WorkerProcess
from markdown_it import MarkdownIt

from bench.prose import long_post

PAGE = 20
ALSO_NEEDED = (
    "sqlalchemy.dialects.sqlite",
    "cryptography.fernet",
    "msgspec",
    "icepool",
    "celery.apps.worker",
)

folder, port = Path(sys.argv[1]), int(sys.argv[2])
app, render, local = Flask(__name__), MarkdownIt("js-default").render, threading.local()
app.secret_key = secrets.token_bytes()
CSRFProtect(app)


def database() -> sqlite3.Connection:
    if not hasattr(local, "con"):
        local.con, local.turn = sqlite3.connect(folder / "bare.sqlite"), (folder / "turn").open("w")
    return local.con


@contextmanager
def writing(synchronous: str) -> Iterator[sqlite3.Connection]:
    """Writers queue at a file's lock, since SQLite's own wait would sleep for longer than a write takes."""
    database().execute(f"PRAGMA synchronous = {synchronous}")
    fcntl.flock(local.turn, fcntl.LOCK_EX)
    try:
        with local.con:
            yield local.con
    finally:
        fcntl.flock(local.turn, fcntl.LOCK_UN)


@app.get("/games/new")
@app.get("/login")
def form() -> str:
    return f'<input name="csrf_token" value="{generate_csrf()}">'


@app.post("/login")
def sign_in():
    session["name"] = request.form["username"]
    return redirect("/", 303)


@app.get("/threads/<thread>")
def page(thread: str) -> str:
    last = int(request.args["page"]) * PAGE
    rows = database().execute("SELECT id, html FROM posts WHERE id > ? AND id <= ?", (last - PAGE, last))
    ids, posts = zip(*rows, strict=True)
    if ids[-1] > local.con.execute("SELECT post FROM marks WHERE name = ?", [session["name"]]).fetchone()[0]:
        with writing("NORMAL") as con:
            con.execute("UPDATE marks SET post = ? WHERE name = ?", (ids[-1], session["name"]))
    return "".join(posts)


@app.post("/threads/<thread>")
def reply(thread: str):
    row = session["name"], request.form["text"], render(request.form["text"])
    with writing("FULL") as con:
        post = con.execute("INSERT INTO posts (name, text, html) VALUES (?, ?, ?)", row).lastrowid
    return redirect(f"{request.path}?page={(post - 1) // PAGE + 1}", 303)


def seed() -> None:
    with sqlite3.connect(folder / "bare.sqlite") as con:
        con.execute("PRAGMA journal_mode = WAL")
        con.execute("CREATE TABLE posts (id INTEGER PRIMARY KEY, name, text, html)")
        con.execute("CREATE TABLE marks AS SELECT 'member1' AS name, 0 AS post")
        texts = (long_post(Random()) for _ in range(2000))
        con.executemany("INSERT INTO posts (text, html) VALUES (?, ?)", ((t, render(t)) for t in texts))
    con.close()


seed()
for name in ALSO_NEEDED:
    import_module(name)
gc.freeze()
if os.fork():
    WorkerProcess._spawn_method = "fork"
    server = Granian("bare", port=port, interface="wsgi", workers=2, blocking_threads=2, log_enabled=False)
    server.serve(target_loader=lambda: app, wrap_loader=False)
else:
    os.nice(10)
    Celery(broker="memory://").Worker(pool="threads", concurrency=4, quiet=True).start()
