"""Which column of a spreadsheet holds what."""

import re
from typing import NamedTuple

from events.transcripts.dates import moment

# The better name for each comes first, since a file may have both.
_NAMES = {
    "author": "author authorname postauthor displayname username user poster postername "
    "postedby sender sendername from speaker player playername name nickname nick member who by "
    "createdby writer autor auteur",
    "character": "character charactername alias persona postedas",
    "date": "datetime dateandtime timestamp createdat created postedat posted postedon postdate dateposted "
    "date creationtime createdon createddate datecreated sentat sent publishedat published when day "
    "posttime time datum fecha data",
    "time": "time posttime timeposted uhrzeit zeit heure hora",
    "text": "text content message body posttext postcontent postbody messagetext messagecontent "
    "messagebody raw markdown bbcode cooked html bodyhtml contenthtml posthtml post comment msg "
    "texte texto nachricht inhalt",
    "thread": "threadtitle topictitle threadname thread topic channel threadid topicid",
    "files": "attachments attachment images image pictures picture files",
    "readers": "privateto whisperto whisperedto visibleto recipients recipient readers audience to",
    "private": "private isprivate whisper iswhisper secret hidden gmonly visibility",
}
_ASIDE = re.compile(r"\(.*\)|\b(?:utc|gmt)\b")


class Columns(NamedTuple):
    places: dict[str, int]
    heading: list[str]
    """Empty if the file has none."""

    @property
    def width(self) -> int:
        return len(self.heading) or len(self.places)

    @property
    def in_utc(self) -> bool:
        named = [
            self.heading[self.places[role]]
            for role in ("date", "time")
            if self.heading and role in self.places
        ]
        return any(re.search(r"(?:utc|gmt)\)?\s*$", name, re.I) for name in named)

    @property
    def unread(self) -> list[str]:
        return [
            name for at, name in enumerate(self.heading) if name.strip() and at not in self.places.values()
        ]

    def cells(self, row: list[str]) -> dict[str, str]:
        return {role: row[at] if at < len(row) else "" for role, at in self.places.items()}


def headed_by(row: list[str]) -> Columns | None:
    keys = [re.sub(r"[\W_]", "", _ASIDE.sub("", cell[:100].lower().replace("_", " "))) for cell in row]
    places: dict[str, int] = {}
    for role, names in _NAMES.items():
        found = (keys.index(name) for name in names.split() if name in keys)
        if (at := next((at for at in found if at not in places.values()), None)) is not None:
            places[role] = at
    if "author" not in places and "character" in places:
        places["author"] = places.pop("character")
    return Columns(places, row) if places.keys() >= {"author", "date", "text"} else None


def unheaded(row: list[str]) -> Columns | None:
    """A first row that is already a message, with its text last."""
    if len(row) != 3 or bool(moment(row[0])) == bool(moment(row[1])):
        return None
    date = 0 if moment(row[0]) else 1
    return Columns({"date": date, "author": 1 - date, "text": 2}, [])
