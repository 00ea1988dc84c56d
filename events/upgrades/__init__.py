"""The stored types of 0.1.0 and 0.2.0, which become today's as they are read. No other code knows them."""

from events.upgrades.comparing import differences, early_differences
from events.upgrades.errata import ERRATA, errata_for
from events.upgrades.erratum import READING, REFUSED, SPELLING
from events.upgrades.parts import first_revision, outdated_parts, respellings
from events.upgrades.readings import as_read_then, todays_label

__all__ = [
    "ERRATA",
    "READING",
    "REFUSED",
    "SPELLING",
    "as_read_then",
    "differences",
    "early_differences",
    "errata_for",
    "first_revision",
    "outdated_parts",
    "respellings",
    "todays_label",
]
