"""The spells that a monster's trait or action lists."""

import re
from dataclasses import dataclass, field

from rules.sheet_files.sheet import Spell, Supply

_NTH = r"(?:st|nd|rd|th)"
SPELL_LIST = re.compile(
    r"(?:(?P<cantrips>cantrips?)(?: \(at will\))?"
    rf"|(?:\d{_NTH}-)?(?P<level>[1-9]){_NTH}[- ]level "
    rf"\((?P<slots>\d{{1,2}}) (?P<pact>\d{_NTH}-level )?slots?\)"
    r"|(?P<often>at will|\d{1,2}e?/(?:day|(?:short |long )?rest))(?: each)?) ?:",
    re.IGNORECASE,
)
_LONGEST_NAME_IN_WORDS = 6


@dataclass
class MonsterCasting:
    spells: list[Spell] = field(default_factory=list)
    innate: dict[str, tuple[str, ...]] = field(default_factory=dict)
    slots: dict[int, Supply] = field(default_factory=dict)
    pact_slots: dict[int, Supply] = field(default_factory=dict)
    attack: int | None = None
    dc: int | None = None
    notes: list[str] = field(default_factory=list)

    def read(self, text: str) -> None:
        labels = list(SPELL_LIST.finditer(text))
        for label, after in zip(labels, [*labels[1:], None], strict=False):
            names = _names(text[label.end() : after.start() if after else None])
            if label["often"] or label["pact"]:
                self.add_innate(label["often"] or "with pact slots", *names)
            else:
                self.spells += [Spell(name, int(label["level"] or 0)) for name in names]
            if label["slots"]:
                count = int(label["slots"])
                (self.pact_slots if label["pact"] else self.slots)[int(label["level"])] = Supply(count, count)
        line = " ".join(text.split())
        dc = re.search(r"spell save DC (\d{1,2})\b", line, re.IGNORECASE)
        attack = re.search(r"([-+]\d{1,2}) to hit with spell", line, re.IGNORECASE)
        self.rate(int(dc[1]) if dc else None, int(attack[1]) if attack else None)

    def add_innate(self, often: str, *names: str) -> None:
        often = often.lower().replace("e/", "/")
        self.innate[often] = (*self.innate.get(often, ()), *names)

    def rate(self, dc: int | None, attack: int | None) -> None:
        for what, old, new in (("save DC", self.dc, dc), ("attack bonus", self.attack, attack)):
            if None not in (old, new) and old != new:
                self.notes.append(f"Some of its spells have a {what} of {new}, and the sheet has {old}.")
        self.dc, self.attack = self.dc or dc, attack if self.attack is None else self.attack


def _names(listing: str) -> list[str]:
    """It ends before a footnote or any other sentence."""
    listing = re.split(r"\n(?=(?:The|These|This|It|See) |[^\n,]*\.$)|\.", listing.strip(), maxsplit=1)[0]
    names = re.sub(r"\([^()]*\)", "", " ".join(listing.split())).split(",")
    tidied = (re.sub(r"^and |(?: [A-Z+])$", "", name.strip(" -")).strip() for name in names)
    return [name[:60] for name in tidied if 0 < len(name.split()) <= _LONGEST_NAME_IN_WORDS]
