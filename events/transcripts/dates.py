"""Dates as sites and spreadsheets spell them. What a date leaves unsaid is never filled in from today's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from zoneinfo import ZoneInfo

from dateutil import parser

from rules.refusal import Refused

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"

# CST and IST each name several zones, so they count as none.
_HOURS = {"Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9}
_HOURS |= {
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "AEST": 10,
    "AEDT": 11,
}
_CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<![\d:./-]))(?P<hour>\d\d?)"
    r"(?:(?:[:h]|(?<=[ T]\d\d)\.(?!\d\d\.\d{4}))(?P<minute>\d\d)"
    r"(?:[:.](?P<second>\d\d)(?:[.,](?P<part>\d+))?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)? ?(?:\(?(?P<zone>(?-i:Z|UTC|GMT|MSK|[A-Z]{1,3}T))\b\)?)?"
    r" ?(?:(?P<sign>[+−-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d/.-]))?(?: ?\([A-Z ]+\)| UTC)?",
    re.I,
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(?:\d{4}|\d\d)(?![\d/])")
_FILLER = re.compile(r"^(?:posted|sent)\b:?|\b(?:at|on|um|uhr)\b|[@»·|,日]|\s[–—-](?=\s|$)", re.I)
_DEFAULTS = [datetime.combine(day, time()) for day in (date(2000, 1, 1), date(2004, 3, 3))]
"""They differ in every part, so a date that lacks one comes out as two."""
_SPREADSHEET_EPOCH = datetime.combine(date(1899, 12, 30), time())


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name.strip())
    except (KeyError, ValueError, OSError):
        raise Refused(f"“{name}” isn't a time zone. Give one such as Europe/London or UTC.") from None


def order_of(dates: Iterable[str]) -> tuple[str, str]:
    """The order that the dates prove, if any, or else one of them that can be read both ways."""
    proven = doubtful = ""
    for typed in dates:
        if not proven and (numeric := _NUMERIC.search(typed)):
            first, second = int(numeric[1]), int(numeric[3])
            proven = DAY_FIRST if first > 12 else MONTH_FIRST if second > 12 else ""
            doubtful = doubtful or (numeric[0] if first != second else "")
    return proven, "" if proven else doubtful


def moment(typed: str, order: str = "") -> datetime | None:
    """With no zone if it gives none. None if it isn't a whole date."""
    typed = " ".join(typed[:100].split()).lstrip("'")
    with suppress(ValueError, OverflowError, OSError):
        found = _counted(typed) if _NUMBER.fullmatch(typed) else _spelt(typed, order)
        return found if 1970 <= found.year < 2200 else None
    return None


def _counted(typed: str) -> datetime:
    """A spreadsheet's days, eight digits of a date, or Unix seconds or milliseconds."""
    number = float(typed.replace(",", "."))
    if number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 100_000_000:
        return datetime.fromisoformat(typed)
    return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)


def _spelt(typed: str, order: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(typed)
    if not (clock := _CLOCK.search(typed)):
        return datetime.combine(_day(typed, order), time())
    hour, zone = int(clock["hour"]), None
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] in "pP")
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    elif clock["zone"] in _HOURS:
        zone = timezone(timedelta(hours=_HOURS[clock["zone"]]))
    fraction = int((clock["part"] or "")[:6].ljust(6, "0"))
    day = _day(f"{typed[: clock.start()]} {typed[clock.end() :]}", order)
    return datetime.combine(
        day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), fraction), zone
    )


@lru_cache(maxsize=4096)
def _day(typed: str, order: str) -> date:
    typed = re.sub("[年月]", "-", _FILLER.sub(" ", typed)).strip()
    numeric = _NUMERIC.search(typed)
    day_first = bool(numeric) and order == DAY_FIRST
    one, other = (
        parser.parse(typed, default=default, dayfirst=day_first, ignoretz=True) for default in _DEFAULTS
    )
    # The parser would swap a day and a month that are out of order, and would drop a time that it found.
    swapped = numeric and order and int(numeric[1]) != (one.day if day_first else one.month)
    if one != other or swapped or one.time() != time():
        raise ValueError(typed)
    return one.date()
