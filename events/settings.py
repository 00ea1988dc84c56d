"""Where the data, the database and the broker are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from events.errors import CannotStart

_REDIS = re.compile(r"rediss?://([^/?#\s]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?(/[0-9]*)?(\?\S*)?")


@dataclass(frozen=True)
class Settings:
    data: Path
    database: URL
    redis: str = ""
    url: str = ""
    """Where people reach the site, with no slash at the end. Empty if that is only this machine."""

    @classmethod
    def read(cls, environ: Mapping[str, str]) -> "Settings":
        folder = environ.get("ROLLBOOK_DATA", "").strip() or user_data_path("rollbook")
        data = Path(folder).expanduser().resolve()
        redis = environ.get("ROLLBOOK_REDIS_URL", "").strip()
        if redis and not _REDIS.fullmatch(redis):
            raise CannotStart("ROLLBOOK_REDIS_URL must be like redis://host:6379/0, or the same with rediss.")
        url = environ.get("ROLLBOOK_URL", "").strip().rstrip("/").lower()
        if url and not re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", url):
            raise CannotStart("ROLLBOOK_URL must be like https://forum.example.org, with no path.")
        return cls(data, _database(environ.get("ROLLBOOK_DATABASE_URL", "").strip(), data), redis, url)


def _database(text: str, data: Path) -> URL:
    if not text:
        return URL.create("sqlite", database=str(data / "rollbook.sqlite"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise CannotStart("ROLLBOOK_DATABASE_URL isn't a URL like postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise CannotStart("ROLLBOOK_DATABASE_URL must name a PostgreSQL database or a SQLite file.")
