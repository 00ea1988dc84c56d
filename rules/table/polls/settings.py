"""A poll's settings as people type them, here and on other sites: `secret, pick 2, closes in 2 days`."""

import re
from contextlib import suppress

from rules.names import NUMBER_WORDS, plain, quoted
from rules.refusal import Refused
from rules.table.turns.clocks import period_in

PollSettings = dict[str, int]
"""Of `secret`, `majority`, `most` and `period`."""

ANY = -1
"""As `most`, it stands for all of the choices."""

_WORDS: dict[str, PollSettings] = {
    r"(?:secret|anonymous|anon|hidden|private)(?: (?:ballots?|votes?|voting|poll))?|secretly|in secret"
    r"|anonymously|public=false|results=on_close": {"secret": 1},
    r"(?:open|public)(?: (?:ballots?|votes?|voting))?|public=true": {"secret": 0},
    r"(?:several|multiple|multi)(?:[ -]?(?:choices?|answers?|select))?|(?:pick|choose) (?:any|several)"
    r"|type=multiple": {"most": ANY},
    r"single(?: choice)?|one choice|type=regular": {"most": 1},
    r"(?:a )?majority(?: (?:closes(?: it)?|wins|rules|decides))?": {"majority": 1},
    r"no deadline": {"period": 0},
    # Other sites write these into their polls, and they describe what happens here anyway.
    r"results=(?:always|on_vote)|charttype=\w+|name=\w+|min=1|showbefore": {},
}
_PICK = re.compile(rf"(?:(?:pick|choose)(?: up to)? |up to |max[ =])([0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})")
_DEADLINE = re.compile(r"(?:deadline|due|closes?|ends?|within|until)\b(?: in| after)?[ :=]*(.+)")
_DATE = re.compile(r"(?:by|before|till) (?:the )?(?:[0-9]|noon|midnight|next |to(?:night|morrow)|\w+day\b)")
_MOST_WORDS = 8


def settings_in(text: str) -> tuple[PollSettings, str]:
    """Those that `text` begins with, and what is left of it."""
    words = list(re.finditer(r"[^\s,;]+", text))
    found: PollSettings = {}
    at = 0
    while at < len(words):
        at += bool(found and words[at + 1 :] and words[at][0].lower() in ("and", "&"))
        for end in range(min(len(words), at + _MOST_WORDS), at, -1):
            run = text[words[at].start() : words[end - 1].end()]
            setting = None if re.search("[,;]", run) else _setting(run)
            if setting is not None and all(_agrees(found, *each) for each in setting.items()):
                found, at = merged(found, setting), end
                break
        else:
            return found, text[words[at].start() :]
    return found, ""


def only_settings(text: str) -> PollSettings | None:
    """None if `text` is something else. It is refused where it is plainly meant as settings."""
    found, rest = settings_in(text)
    if not rest:
        return found if text.strip() else None
    before = text.removesuffix(rest).strip()
    timed = _DEADLINE.fullmatch(rest.lower())
    plainly_timed = timed and (before or "=" in rest or re.match("dead|due|closes|until", timed[0]))
    if plainly_timed or _DATE.match(rest.lower()):
        raise Refused("Give a poll's deadline as a length of time, such as “closes in 2 days”.")
    if before.endswith((",", ";")) or "=" in before or re.match(r"\w+=", rest):
        raise no_such_setting(rest)
    return None


def no_such_setting(typed: str) -> Refused:
    return Refused(
        f"{quoted(typed)} isn't a setting that this poll can have. "
        "There are “secret”, “several”, “pick 2”, “majority” and a time such as “2 days”."
    )


def merged(first: PollSettings, second: PollSettings) -> PollSettings:
    if not all(_agrees(first, *each) for each in second.items()):
        raise Refused("This poll's settings contradict each other.")
    return {name: max(each[name] for each in (first, second) if name in each) for name in first | second}


def _agrees(found: PollSettings, name: str, value: int) -> bool:
    """`multiple max=2` says one thing."""
    old = found.get(name, value)
    return old == value or (name == "most" and ANY in (old, value))


def _setting(typed: str) -> PollSettings | None:
    text = " ".join(re.sub("[\"']", "", plain(typed)).lower().split())
    for words, setting in _WORDS.items():
        if re.fullmatch(words, text):
            return setting
    if pick := _PICK.fullmatch(text):
        return {"most": NUMBER_WORDS.index(pick[1]) + 1 if pick[1] in NUMBER_WORDS else int(pick[1])}
    timed = _DEADLINE.fullmatch(text)
    length = timed[1] if timed else re.sub("^(?:in|for) ", "", text)
    length = " ".join(
        str(NUMBER_WORDS.index(word) + 1) if word in NUMBER_WORDS else word for word in length.split()
    )
    # Without its spaces, `and` would be a day, and so would `ad`.
    if re.match(r"[0-9]|an? ", length):
        with suppress(Refused):
            return {"period": period_in(length)}
    return None
