"""A formula and its result in a player's words."""

import re

from rules.dice.canonical import spell_target
from rules.dice.limits import MOST_DICE
from rules.dice.stored import parse
from rules.dice.tree import (
    Arithmetic,
    Brackets,
    Clamp,
    Comparison,
    Explode,
    KeepOrDrop,
    Modifier,
    Negative,
    Node,
    RerollFaces,
    Term,
    terms_in,
)

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_EXPLOSIONS = {
    "!": "rolling an extra die for every {}",
    "!!": "rolling again and adding to the same die for every {}",
    "!p": "rolling an extra die, worth 1 less, for every {}",
}
_SELF_EVIDENT = re.compile(r"\d+d(?!66)\d+([+-]\d+)*( vs \d+)?")


def explain(formula: str, *, in_sight: bool = False) -> str:
    """A formula that is `in_sight` and needs no explaining, such as `1d20+5 vs 15`, gets none."""
    if in_sight and _SELF_EVIDENT.fullmatch(formula):
        return ""
    parsed = parse(formula)
    text = f"Roll {_node(parsed.expression, alone=True)}."
    if parsed.target is None:
        return text
    return f"{text} It passes on {parsed.target} or {'less' if parsed.under else 'more'}."


def outcome(formula: str, value: int, *, stopped: bool = False) -> str:
    """Such as `3 successes` or `17 vs 15: passed`. `stopped` says that the roll ran out of dice."""
    parsed, text = parse(formula), str(value)
    terms = list(terms_in(parsed.expression))
    if terms and all(term.success for term in terms):
        text += " success" if value == 1 else " successes"
    if parsed.target is not None:
        text += f"{spell_target(parsed)}: {'passed' if parsed.passes(value) else 'failed'}"
    return f"{text} (stopped at {MOST_DICE:,} dice)" if stopped else text


def _node(node: Node, *, alone: bool = False) -> str:
    """Unless `node` stands alone, it is bracketed where the words could be taken in another order."""
    match node:
        case Term():
            return _term(node, alone=alone)
        case Negative(inner):
            return f"minus {_node(inner)}"
        case Brackets(inner):
            return f"({_node(inner, alone=True)})"
        case Arithmetic(first, rest):
            text = _node(first)
            for sign, operand in rest:
                text += f" {_OPERATORS[sign]} {_node(operand)}" + (", rounded down," if sign == "/" else "")
            return text.rstrip(",") if alone else f"({text.rstrip(',')})"
    return str(node)


def _term(term: Term, *, alone: bool) -> str:
    noun = "die" if term.count == 1 else "dice"
    dice = f"{term.count} Fudge {noun}" if term.fudge else f"{term.count}{term.die}"
    steps = [_modifier(modifier) for modifier in term.modifiers]
    if term.success:
        failures = f" and taking one away for each {_faces(term.failure)}" if term.failure else ""
        steps.append(f"counting a success for each {_faces(term.success)}{failures}")
    if not steps:
        return dice
    return f"{dice}, {', then '.join(steps)}" if alone else f"{dice} ({', then '.join(steps)})"


def _modifier(modifier: Modifier) -> str:
    match modifier:
        case KeepOrDrop(keep, highest, count):
            which = f"{'keeping' if keep else 'dropping'} the {'highest' if highest else 'lowest'}"
            return which if count == 1 else f"{which} {count}"
        case RerollFaces(when, once):
            return f"rerolling any {_faces(when)} {'once' if once else 'until none is left'}"
        case Explode(when, style):
            return _EXPLOSIONS[style].format(_faces(when))
        case Clamp(limit, least):
            return f"treating any die {'below' if least else 'above'} {limit} as {limit}"


def _faces(when: Comparison) -> str:
    return str(when.number) + {"=": "", ">=": " or more", "<=": " or less"}[when.sign]
