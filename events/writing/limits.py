"""Checks the short texts that members give: names, titles and descriptions."""

from events import markup
from rules.refusal import Refused


def line(text: str, what: str, most: int = 100) -> str:
    """`text` as one line with single spaces. It can't be empty."""
    tidy = " ".join(markup.clean(text).split())
    if not tidy:
        raise Refused(f"{what} can't be empty.")
    return paragraphs(tidy, what, most)


def paragraphs(text: str, what: str, most: int) -> str:
    tidy = markup.clean(text).strip()
    if len(tidy) > most:
        raise Refused(f"{what} can be {most:,} characters long at most, and this is {len(tidy):,}.")
    return tidy
