"""FlaskBB at its fastest: SQLite with a write-ahead log, a warm cache, and no search indexing.

Runs in the peers' environment, in the site's folder. As a script it seeds one topic from `posts.json`.
"""

import __future__

import json
import sqlite3
import subprocess
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

HERE = Path.cwd()
_compile = SourceFileLoader.source_to_code


def _compile_lazily(loader, data, path, **options):
    """This release counts on Python 3.14's lazy annotations."""
    if "/flaskbb/" in str(path) and b"TYPE_CHECKING" in data:
        return compile(data, path, "exec", __future__.annotations.compiler_flag, dont_inherit=True)
    return _compile(loader, data, path, **options)


SourceFileLoader.source_to_code = _compile_lazily


class Config:
    DEBUG = SEND_LOGS = REDIS_ENABLED = WHOOSHEE_ENABLE_INDEXING = RATELIMIT_ENABLED = False
    MAIL_SUPPRESS_SEND = True
    SECRET_KEY = WTF_CSRF_SECRET_KEY = "for a benchmark on loopback"
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{HERE}/forum.sqlite"
    CACHE_TYPE, CACHE_DEFAULT_TIMEOUT = "SimpleCache", 3600
    WHOOSHEE_DIR, LOG_PATH = str(HERE / "index"), str(HERE)
    LOG_DEFAULT_CONF = {"version": 1, "disable_existing_loggers": False}  # noqa: RUF012
    CELERY_CONFIG = {"broker_url": "memory://", "result_backend": "cache+memory://"}  # noqa: RUF012


def app():
    from flaskbb import create_app

    return create_app(Config, instance_path=str(HERE))


def seed(password, posts):
    from flaskbb.forum.models import Category, Forum, Post, Topic
    from flaskbb.management.models import Setting
    from flaskbb.utils import populate

    populate.create_latest_db()
    populate.create_default_groups()
    populate.create_default_settings()
    populate.run_plugin_migrations()
    Setting.update({"posts_per_page": 20})
    members = [populate.create_user(f"member{n}", password, f"m{n}@example.org", "member") for n in range(5)]
    (category := Category(title="Games", position=1)).save()
    (forum := Forum(title="Story", category_id=category.id)).save()
    (topic := Topic(title="Story")).save(user=members[0], forum=forum, post=Post(content=posts[0]))
    for number, text in enumerate(posts[1:]):
        Post(content=text).save(user=members[number % 5], topic=topic)


if __name__ == "__main__":
    sqlite3.connect(HERE / "forum.sqlite").execute("PRAGMA journal_mode = WAL").close()
    with app().app_context():
        seed(**json.loads((HERE / "posts.json").read_text()))
    # The next start registers the plugins, and two workers would race to. A process can make only one app.
    start = "import flaskbb_site; flaskbb_site.app()"
    subprocess.run([sys.executable, "-Wignore", "-c", start], env={"PYTHONPATH": sys.path[0]}, check=True)
