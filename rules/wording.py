"""Numbers and lists as a sentence has them."""

from collections.abc import Iterable

from rules.texts import Phrase, TextId, say


def counted(count: int, one: Phrase, many: Phrase = "") -> Phrase:
    return f"{count:,} {one if abs(count) == 1 else many or one + 's'}"


def listed(items: Iterable[Phrase], last: str = "and") -> Phrase:
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def labelled(text: Phrase, label: TextId) -> Phrase:
    """`text` as a sentence, with someone's label or reason after it."""
    return f"{text}: {say(label)}" if label else f"{text}."


def up_or_down(was: int, now: int) -> Phrase:
    """How a number changed, to follow its name."""
    if was == now:
        return f"still {now:,}"
    return f"{'up' if now > was else 'down'} from {was:,} to {now:,}"


UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60}


def duration(seconds: int) -> Phrase:
    unit = next((unit for unit, length in UNITS.items() if seconds % length == 0), "minute")
    return counted(seconds // UNITS[unit], unit)


def capitalized(text: Phrase) -> Phrase:
    return text[:1].upper() + text[1:]
