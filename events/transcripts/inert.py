"""Making old markup safe to store as a post: its formatting works, and all else is shown as it was typed.

Every bracket is escaped but those known to be formatting, so no system's tags need be known here. Each tag
that is kept has its partner, and so the result reads the same whatever is put before or after it.
"""

import re

from events.markup.brackets import DICE, GAP, LINK_TAIL, OPENERS, TITLE, as_text, fold, unformatted
from events.markup.code import CODE
from events.markup.source import MARK
from events.markup.whispers import whisper_brackets
from events.transcripts.media import link, picture_at, remote
from events.transcripts.message import OldPicture
from events.transcripts.plain import URL, as_typed
from events.transcripts.private import HINT

CODE_SPAN = (
    rf"(?<!`)```(?P<fenced>(?:[^`{MARK}]|`(?!``))++)```"
    rf"|(?<!`)(?P<ticks>``?+)(?P<ticked>[^`{MARK}\n]++)(?P=ticks)(?!`)"
)

_SPOILERS = ("spoiler", "sblock", "ispoiler", "spoil", "details")
_EMPHASES = ("b", "i", "u", "s", "strike", "sub", "sup")
_BLOCKS = ("ooc", "quote", "list", "ul", "ol", "table", "center", "centre", "left", "right", "align")
_PAIRED = (*_EMPHASES, *_BLOCKS, "color", "colour", "size", "font", "url")
_PARTS = ("*", "li", "tr", "td", "th", "hr")
_NAMES = "|".join(map(re.escape, (*_SPOILERS, *_PAIRED, *_PARTS)))
_UID = r"(?::[a-z0-9]{8})?"
_SIGN = re.compile(
    rf"(?=[\\`\[@/!hw])(?:(?P<escaped>\\[^\n{MARK}])|{CODE_SPAN}"
    rf"|\[{CODE}(?:=[^\[\]\n]{{0,40}}+)?{_UID}\](?P<coded>(?:[^\[{MARK}]|\[(?!/?{CODE}\b))*+)\[/{CODE}{_UID}\]"
    rf"|\[(?P<encloses>img|url)(?P<details>(?<=img)[= ][^\[\]\n]{{0,200}}+)?{_UID}\]"
    rf"(?P<enclosed>[^\[\n{MARK}]{{1,2000}}+)\[/(?P=encloses){_UID}\]"
    rf"|(?P<image>!)?\[(?P<label>[^\[\]\n{MARK}]{{0,500}}+)\]"
    rf"\(<?(?P<target>(?:[^\s()<>\[\]{MARK}]|\([^\s()\[\]{MARK}]{{0,100}}+\)){{1,2000}}+)>?"
    rf"(?P<tip> \"[^\"\n{MARK}]{{0,200}}+\")?\)"
    rf"|\[{GAP}(?P<closes>/)?{GAP}(?P<name>{_NAMES})(?::[a-z])?{_UID}"
    rf"(?:(?:{GAP}=|(?<=spoiler):|(?= ++\w++=))(?P<value>{TITLE}))?{_UID}{GAP}\]"
    rf"|(?P<url>{URL})|(?P<live>`++|[\\\[]|(?<![A-Za-z0-9/])@|(?<![^\s\])`*_{MARK}])[/!](?=[a-z])))",
    re.I,
)
_LIVE = re.compile(rf"[\[{OPENERS}@＠]|(?<![^\s\]*_])[/!](?=[A-Za-z])")
_ANY_SIGN = re.compile(r"[\\`\[@/!]")
_LANGUAGE = re.compile(r"\A[\w+#.-]*\n")
_PLAIN_LABEL = re.compile(r"\w[\w ,.'’:?-]*")
_PUNCTUATION = re.compile(rf"[!-/:-@\[-`{{-~{OPENERS}／！（＜｛：]")


def inert(text: str, pictures: list[OldPicture] | None = None) -> str:
    """Keeps each MARK. With a list to put them in, takes out the pictures that lie beside the export."""
    folded = fold(text)
    if _ANY_SIGN.search(folded):
        text = _rewritten(text, folded, pictures)
        folded = fold(text)
    if not HINT.search(folded.lower()):
        return text
    pieces: list[str] = []
    position = 0
    for bracket in whisper_brackets(text, folded):
        pieces += text[position : bracket.start], _shown(text[bracket.start : bracket.end])
        position = bracket.end
    return "".join(pieces) + text[position:]


def literal(text: str) -> str:
    """With no formatting at all."""
    return _PUNCTUATION.sub(r"\\\g<0>", text).replace("＠", "&#65312;")


def _shown(bracket: str) -> str:
    """A heading that ends in bold has no place for a backslash."""
    return escaped if (escaped := as_text(bracket)) != bracket else f"&#{ord(bracket[0])};{bracket[1:]}"


def _rewritten(text: str, folded: str, pictures: list[OldPicture] | None) -> str:
    pieces: list[str] = []
    unclosed: dict[str, list[tuple[int, str]]] = {"spoiler": []}
    position = 0
    for sign in _SIGN.finditer(folded):
        typed = {
            name: text[slice(*sign.span(name))]
            for name, value in sign.groupdict().items()
            if value is not None
        }
        whole = text[sign.start() : sign.end()]
        pieces.append(text[position : sign.start()])
        position = sign.end()
        if "name" in typed:
            pieces.append(_tag(sign, whole, typed.get("value", ""), pieces, unclosed))
        elif "target" in typed or "enclosed" in typed:
            pieces.append(_address(whole, typed, pictures, spoiler=bool(unclosed["spoiler"]) or "||" in text))
        else:
            pieces.append(_escaped(whole, typed, next(filter(None, reversed(pieces)), "")))
    # A spoiler that never ends still hides the rest.
    for at, opening in unclosed["spoiler"]:
        pieces[at] = opening
    return "".join(pieces) + text[position:] + "[/spoiler]" * len(unclosed["spoiler"])


def _tag(
    sign: re.Match[str], whole: str, value: str, pieces: list[str], unclosed: dict[str, list[tuple[int, str]]]
) -> str:
    """An opening is text until its closing comes, which puts it right in `pieces`."""
    name = "spoiler" if (name := sign["name"].lower()) in _SPOILERS else name
    if name in _PARTS and not value:
        return f"[{sign['closes'] or ''}{name}]"
    if sign["closes"] and unclosed.get(name):
        at, opening = unclosed[name].pop()
        pieces[at] = opening
        return f"[/{name}]"
    value = re.sub(r":[a-z0-9]{8}$", "", value) if name != "url" else remote(value.strip("\"' "))
    if not (
        sign["closes"] or name in _PARTS or (value and name in _EMPHASES) or (name == "url" and not value)
    ):
        title = re.sub(f"[\\[{OPENERS}]", "(", unformatted(value)).replace("]", ")").replace("`", "'")
        unclosed.setdefault(name, []).append((len(pieces), f"[{name}={title}]" if title else f"[{name}]"))
    return literal(whole)


def _address(whole: str, typed: dict[str, str], pictures: list[OldPicture] | None, *, spoiler: bool) -> str:
    address = (typed.get("target") or typed["enclosed"]).strip()
    alt = re.search('alt="([^"]*)"', typed.get("details", ""))
    label = typed.get("label", alt[1] if alt else "")
    if target := remote(address):
        if (
            "label" in typed
            and _PLAIN_LABEL.fullmatch(label)
            and not DICE.search(label)
            and "tip" not in typed
        ):
            return f"[{label}]({target})"
        return link(target, inert(label + as_typed(typed.get("tip", ""))))
    is_image = "image" in typed or typed.get("encloses", "").lower() == "img"
    if is_image and pictures is not None and (picture := picture_at(address, label, spoiler)):
        pictures.append(picture)
        return ""
    return literal(f"{label} ({address})".strip() if alt else whole)


def _escaped(whole: str, typed: dict[str, str], before: str) -> str:
    if "escaped" in typed:
        # Before a letter, a backslash can be taken for a command, as in `\\w GM`.
        return literal(whole) if whole[1] == "＠" or whole[1].isalpha() else whole
    if "url" in typed:
        # An address that isn't taken for one would leave these live.
        return (
            link(whole, literal(whole))
            if re.search(rf"[^\w/]@|_@|[{OPENERS}＠\\]|[*_][/!]|[^\0-~]@", whole)
            else whole
        )
    if "live" in typed:
        return literal(whole)
    code = (
        _LANGUAGE.sub("\n", typed["fenced"])
        if "fenced" in typed
        else typed.get("ticked", typed.get("coded", ""))
    )
    if "ticked" in typed and not _LIVE.search(fold(code)):
        return whole
    # Backticks may not be read as code. [code] always is, but for these cases.
    if re.search(rf"\[/?{CODE}\b", code, re.I) or LINK_TAIL.match(code) or before.endswith(("`", "\\")):
        return literal(code)
    return f"[code]\n{code.strip(chr(10))}\n[/code]" if "fenced" in typed else f"[code]{code}[/code]"
