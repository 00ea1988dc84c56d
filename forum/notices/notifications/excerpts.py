"""The start of a post as plain text, for one reader and with no spoilers."""

from collections.abc import Iterable
from html import escape
from html.parser import HTMLParser

from events.reading.acts import SeenAct, SeenRoll
from events.reading.posts import SeenPost, Whisper

LONGEST_EXCERPT = 280
"""Of the text. The outcomes that come after it get as much again."""

_PHRASES = {"a", "em", "strong", "s", "u", "sub", "sup", "code", "span", "output"}


def excerpt(post: SeenPost) -> str:
    """A post tends to end with its roll, so the outcomes past the cut are kept."""
    words = _Words()
    words.feed(as_html(post.body))
    words.close()
    opening = ""
    for at, (text, is_act) in enumerate(words.found):
        if len(_tidy(opening + text)) > LONGEST_EXCERPT:
            rest = words.found[at:]
            later = shortened(" ".join(text for text, is_act in rest if is_act))
            if is_act:
                cut = _tidy(opening) + "…" * any(text.strip() for text, is_act in rest if not is_act)
            else:
                cut = shortened(opening + text)
            return f"{cut} {later}".strip()
        opening += text
    return _tidy(opening)


def shortened(text: str) -> str:
    text = _tidy(text)
    return text if len(text) <= LONGEST_EXCERPT else f"{text[: LONGEST_EXCERPT - 1].rstrip()}…"


def as_html(body: Iterable[str | SeenAct | Whisper]) -> str:
    """Tags and whispers go in their places first, since a spoiler may hold them."""
    return "".join(
        piece
        if isinstance(piece, str)
        else f" (whispered: {as_html(piece.body).strip()}) "
        if isinstance(piece, Whisper)
        else f"<output>({escape(_act(piece))})</output>"
        for piece in body
    )


def asked(tag: str) -> str:
    """A tag that has no outcome to tell, as a sentence."""
    words = tag.strip().removeprefix("[").removesuffix("]").strip()
    return words and f"{words[0].upper()}{words[1:]}{'' if words[-1] in '.!?' else '.'}"


def _act(act: SeenAct) -> str:
    """What the thread's page draws of it, less the dice themselves."""
    notes = [note.text for note in act.news]
    if act.rolls:
        told = [_rolls(act)]
    elif act.number:
        told = [act.says, _without_dice(act)]
    else:
        told = [] if notes else [act.says or asked(act.source)]
    return " ".join(filter(None, [*told, act.lapsed, asked(act.comment), *notes]))


def _rolls(act: SeenAct) -> str:
    verb = "secretly rolled" if act.secret else "rolled"
    used = "; ".join(_roll(roll) for roll in act.rolls if not roll.unused)
    return f"{f'{act.actor} {verb}' if act.actor else verb.capitalize()} {used}."


def _roll(roll: SeenRoll) -> str:
    purpose = f" for “{roll.label}”" if roll.label else ""
    ruling = ", since ruled void" if roll.ruled_void else ""
    return f"{roll.formula}{purpose} and got {roll.outcome or roll.value}{ruling}"


def _without_dice(act: SeenAct) -> str:
    if act.status == "pending":
        return "The dice have yet to fall."
    if act.status == "void":
        return "A void roll: the dice never fell."
    return "A hidden roll." if act.sealed else "A refused roll."


def _tidy(text: str) -> str:
    return " ".join(text.split())


class _Words(HTMLParser):
    """Leaves out spoilers and quotations."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, bool]] = []
        """Each run of text, and whether it tells of a tag."""
        self._hiding, self._depth, self._in_act = "", 0, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        spoiler = "spoiler" in (dict(attrs).get("class") or "")
        self._in_act = tag == "output"
        if self._depth:
            self._depth += tag == self._hiding
        elif spoiler or tag == "blockquote":
            self.handle_data("(spoiler)" if spoiler else "")
            self._hiding, self._depth = tag, 1
        elif tag == "img":
            self.handle_data("(picture)")
        elif tag not in _PHRASES:
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_act = False
        if self._depth:
            self._depth -= tag == self._hiding
        elif tag not in _PHRASES and tag != "p":
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.found.append((data, self._in_act))
