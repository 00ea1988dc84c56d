"""Checks every setting before anything starts."""

from collections.abc import Mapping
from difflib import get_close_matches

from events.errors import CannotStart
from events.settings import Settings
from forum.features import feature_modules

PREFIX = "ROLLBOOK_"
NAMES = (
    "BACKUPS",
    "DATA",
    "DATABASE_URL",
    "LOG_LEVEL",
    "MAIL_FROM",
    "PROXIES",
    "PUSH_HOSTS",
    "RATE_LIMITS",
    "REDIS_URL",
    "SMTP_URL",
    "URL",
    "WEBHOOK_HOSTS",
)


def read_settings(environ: Mapping[str, str]) -> Settings:
    """A misspelt name is refused too, since it would leave a default in force without a word."""
    for name in sorted(environ):
        if name.upper().startswith(PREFIX) and name.removeprefix(PREFIX) not in NAMES:
            close = get_close_matches(name.upper().removeprefix(PREFIX), NAMES, 1)
            hint = f"Did you mean {PREFIX}{close[0]}?" if close else f"They end in {', '.join(NAMES)}."
            raise CannotStart(f"{name} isn't one of Rollbook's settings. {hint}")
    settings = Settings.read(environ)
    for feature in feature_modules("settings"):
        feature.read(environ)
    return settings
