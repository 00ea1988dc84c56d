"""Files that a message points to. One beside the export may be a picture, and one elsewhere is a link."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import quote

from events.transcripts.message import OldPicture
from events.transcripts.plain import as_typed

_REMOTE = re.compile(r"(?:https?:)?//[^\s/]|mailto:|www\.", re.I)
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp)$", re.I)
_SCHEME = re.compile(r"[a-z][\w+.-]+:", re.I)
_UNFIT = re.compile(r"""[\s\[\]()<>"'`\\|]""")


def remote(address: str) -> str:
    """The address as it can stand in a link. Empty if it would lead to this site, or isn't the web's."""
    address = address.strip()
    if not _REMOTE.match(address):
        return ""
    scheme = {"/": "https:", "w": "https://"}.get(address[0].lower(), "")
    return scheme + _UNFIT.sub(lambda unfit: quote(unfit[0], safe=""), address)


def link(address: str, words: str) -> str:
    """`words` is markup, and all that is left if the address leads nowhere."""
    if not (target := remote(address)):
        return words
    return f"[url={target}]{words}[/url]" if words.strip() else f"[url]{target}[/url]"


def picture_at(address: str, name: str, spoiler: bool) -> OldPicture | None:
    if remote(address) or _SCHEME.match(address) or not _PICTURE.search(address):
        return None
    steps = [step for step in re.split(r"[\\/]+", address) if step not in ("", ".")]
    # An export that was given a whole path for its media names folders that no zip has.
    if ".." in steps or steps[0].endswith(":"):
        steps = [step for step in steps[-2:] if step != ".." and not step.endswith(":")]
    return OldPicture("/".join(steps), " ".join(name.split()) or steps[-1], spoiler)


def attached(files: Iterable[tuple[str, str, bool]]) -> tuple[list[str], tuple[OldPicture, ...]]:
    """Each is an address, a name and whether it is a spoiler. Those that aren't pictures become lines."""
    lines, pictures = [], []
    for address, name, spoiler in files:
        if picture := picture_at(address, name, spoiler):
            pictures.append(picture)
        else:
            name = name or PurePosixPath(address.partition("?")[0].replace("\\", "/")).name
            line = f"📎 {link(address, as_typed(name))}"
            lines.append(f"[spoiler]{line}[/spoiler]" if spoiler else line)
    return lines, tuple(pictures)
