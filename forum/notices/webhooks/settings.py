"""The hosts that a webhook may be on. There are none until the operator names some."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from events.errors import CannotStart

_ORIGIN = re.compile(r"(?:(https?)://)?([a-z0-9]+(?:[.-]+[a-z0-9]+)*)(?::([0-9]{1,5}))?", re.I | re.A)
_PORTS = {"https": 443, "http": 80}


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}" + ("" if self.port == _PORTS[self.scheme] else f":{self.port}")


def split_origin(text: str) -> tuple[Origin | None, str]:
    """The origin that `text` starts with, which is HTTPS unless it says otherwise, and the rest."""
    if not (found := _ORIGIN.match(text)):
        return None, text
    scheme = (found[1] or "https").lower()
    origin = Origin(scheme, found[2].lower(), int(found[3] or _PORTS[scheme]))
    return origin if 0 < origin.port < 65536 else None, text[found.end() :]


def read(environ: Mapping[str, str]) -> list[Origin]:
    return listed_origins(environ, "ROLLBOOK_WEBHOOK_HOSTS", "discord.com")


def listed_origins(environ: Mapping[str, str], setting: str, example: str) -> list[Origin]:
    allowed = []
    for entry in re.findall(r"[^\s,;]+", environ.get(setting, "")):
        origin, rest = split_origin(entry)
        if origin is None or rest not in ("", "/"):
            raise CannotStart(f"{setting} must list hosts with no paths or wildcards, like {example}.")
        allowed.append(origin)
    return allowed
