"""Which thing an amount means: one that a pack holds, or a new one."""

import re
from collections.abc import Mapping

from rules.names import closest, fold, plain, quoted
from rules.refusal import Moot, Refused
from rules.scene import Tag
from rules.table.items.amounts import ItemAmount
from rules.table.items.naming import COINS, Thing, kind_of, stems

_EVERYTHING, _MONEY = ("everything", "all", "itall"), ("coin", "money", "cash")
_VAGUE = re.compile(
    r"(?:some|half|few|several|many|couple|pair|everything|all|it|them|[pgesc]p"
    r"|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:ty|teen)|dozen|hundred|thousand|million)\b",
    re.I,
)
_ODD_NUMBER = re.compile(
    r"[-$£€] ?[0-9]|\+[0-9]+ ?(?:[pgesc]p|gold)\b|[0-9]+(?:[.,/][0-9]|[kmgsc]\b|d[0-9]| |$)|d[0-9]+ "
    r"|.*[0-9],[0-9]|\W+$",
    re.I,
)
_MORE_THAN_A_NAME = re.compile(r" (?=(?:from|to|for|as|or|because|please)\b)| (?=[0-9]+$)", re.I)
_SAID_IN_PASSING = """second sec minute min moment day while time break rest chance try go shot
hand look nod wink smile hug kiss push shove hint clue sign reason advantage disadvantage thanks up
benefit doubt berth shoulder slip creeps eye glance glare stare grin shrug wave pat nudge slap pause
space room lift boost lesson warning choice word answer idea credit hell trouble mind lead turn"""
_FIGURES_OF_SPEECH = frozenset(map(kind_of, _SAID_IN_PASSING.split()))


class Unheld(Refused):
    """The pack has nothing by that name."""


def reworded(tag: Tag, old: str, new: str) -> str:
    """`tag` with other words for one amount."""
    return tag._replace(text=" ".join(tag.text.split()).replace(old, new, 1)).spelt()


def is_sweeping(amount: ItemAmount) -> bool:
    """As `everything` and `my coins` are."""
    whole = kind_of(amount.name) in _MONEY or fold(amount.name) in _EVERYTHING
    return whole and amount.count is None and not amount.exact


def matching(amount: ItemAmount, things: Mapping[str, Thing], secret: bool) -> list[Thing]:
    """By its whole name or else by some of its words. A secret thing is never brought out on a guess."""
    if (kind := kind_of(amount.name)) in things:
        return [things[kind]]
    if amount.exact or kind in COINS:
        return []
    words = set(stems(amount.name)) - {"of"}
    seen = (thing for thing in things.values() if secret or thing.seeming)
    return [thing for thing in seen if words and words <= set(stems(thing.name))]


def held_amounts(
    tag: Tag, amount: ItemAmount, things: Mapping[str, Thing], whose: str, secret: bool
) -> list[tuple[Thing, int | None]]:
    """With no count, all of it is meant."""
    if is_sweeping(amount) and kind_of(amount.name) not in things:
        money = kind_of(amount.name) in _MONEY
        seen = (things[kind] for kind in things if kind in COINS or not money)
        if every := [each for each in seen if each.count and (secret or each.seeming)]:
            return [(thing, None) for thing in every]
        raise Moot(f"{whose} has {'no coins' if money else 'nothing'}.")
    found = matching(amount, things, secret)

    def naming(name: str) -> str:
        return reworded(tag, amount.typed, amount.typed.replace(amount.name, name.replace(",", ""), 1))

    if not found:
        near = closest(amount.name, {thing.name: thing.name for thing in things.values() if thing.count})
        raise Unheld(f"{whose} has no {quoted(amount.name)}.", *([naming(near)] if near else ()))
    if found[1:]:
        fixes = (naming(thing.name) for thing in found[:4])
        raise Refused(f"{whose} has more than one thing that {quoted(amount.name)} could mean.", *fixes)
    return [(found[0], None if amount.all else amount.count or _unsaid_count(tag, amount, found[0]))]


def _unsaid_count(tag: Tag, amount: ItemAmount, thing: Thing) -> int | None:
    if tag.verb == "split":
        return None
    plural = re.search(r"[^s\W]s\b", plain(amount.name), re.I) or kind_of(amount.name) in COINS
    if plural and max(thing.count, thing.seeming) > 1:
        fixes = (reworded(tag, amount.typed, f"{count} {amount.name}") for count in (1, "all"))
        raise Refused(f"Say how many of {quoted(thing.name)}.", *fixes)
    return 1


def require_new_thing(tag: Tag, amount: ItemAmount, before: ItemAmount | None) -> None:
    """Refuses words that may not be meant as a thing's name. In quotation marks, any are."""
    name, typed = amount.name, amount.typed
    as_name = reworded(tag, typed, typed.replace(name, f'"{name}"', 1))
    if amount.all or is_sweeping(amount) or (amount.count is None and kind_of(name) in COINS):
        raise Refused(f"Say how many of {quoted(name)}.", reworded(tag, typed, f"10 {name}"))
    if amount.exact:
        return
    if amount.joined and before:
        both = re.search(f"{re.escape(before.name)} \\S+ {re.escape(typed)}", " ".join(tag.text.split()))
        old = both[0] if both else typed
        fixes = reworded(tag, old, f"{before.name}, {typed}"), reworded(tag, old, f'"{old}"')
        raise Refused(f"{quoted(old)} may be two things or one.", *fixes)
    if kind_of(name) not in COINS and (_ODD_NUMBER.match(plain(name)) or _VAGUE.match(name)):
        raise Refused(f"{quoted(typed)} needs a whole number and a name, as in “3 torches”.", as_name)
    if gap := _MORE_THAN_A_NAME.search(name):
        thing, rest = name[: gap.start()], name[gap.end() :]
        other = f"{thing} x{rest}" if rest.isdigit() else f"{thing}: {rest}"
        split = [reworded(tag, name, other)] * (rest.isdigit() or tag.text.rstrip().endswith(rest))
        raise Refused(f"{quoted(rest)} may not be part of the thing's name.", *split, as_name)
    if _is_figure_of_speech(amount):
        raise Refused(
            f"{quoted(typed)} doesn't sound like a thing to carry. If it is, put it in quotation marks.",
            as_name,
        )


def _is_figure_of_speech(amount: ItemAmount) -> bool:
    """By a phrase's nouns, as in `a hard look` and `a pat on the back`. Capitals or a number mark a thing."""
    if kind_of(amount.name) in _FIGURES_OF_SPEECH:
        return True
    phrases = re.split(r" (?:of|on|in|at|with) ", amount.name)
    nouns = {noun for phrase in phrases for noun in stems(phrase)[-1:]}
    is_prose = amount.name.islower() and not re.search("[0-9]", amount.typed)
    return is_prose and not _FIGURES_OF_SPEECH.isdisjoint(nouns)
