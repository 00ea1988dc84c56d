"""Works out Foundry's formulas, such as `max(1, @abilities.cha.mod)` and `1d8[fire] + @mod`."""

import ast
import re
from collections.abc import Callable
from math import ceil, floor

from rules.sheet_files.amount import DiceSum, dice

LONGEST_FORMULA = 200
_LARGEST = 100_000
_MOST_SIDES = 100

_ASIDE = re.compile(r"\[[^\]]*\]|Math\.")
_REFERENCE = re.compile(r"@([a-z_][\w.]*(?:-[a-z][\w.]*)*)", re.IGNORECASE)
_LONE_DIE = re.compile(r"(?<![\w)])d(?=\d)")
_DIE = re.compile(r"(?<=[\d)])d(?=[\d(])")
_ARITHMETIC = re.compile(r"(?:[\d\s.,()+*/-]|floor|ceil|round|abs|min|max)*", re.ASCII)
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "floor": lambda numbers: floor(numbers[0]),
    "ceil": lambda numbers: ceil(numbers[0]),
    "round": lambda numbers: floor(numbers[0] + 0.5),
    "abs": lambda numbers: abs(numbers[0]),
    "min": min,
    "max": max,
}


class UnknownFormula(Exception):
    """The formula has a name or a form that isn't known here."""


def evaluate(formula: str, look_up: Callable[[str], DiceSum]) -> DiceSum:
    if len(formula) > LONGEST_FORMULA or "**" in formula:
        raise UnknownFormula
    text = _REFERENCE.sub(lambda found: f"({look_up(found[1])})", _ASIDE.sub("", formula))
    # Python's parser reads the rest, with `**` for the `d`, since it binds as tightly.
    text = _DIE.sub("**", _LONE_DIE.sub("1d", text.lower())).strip().rstrip("+ ") or "0"
    if len(text) > 2 * LONGEST_FORMULA or not _ARITHMETIC.fullmatch(text):
        raise UnknownFormula
    try:
        return _worth(ast.parse(text, mode="eval").body)
    except (SyntaxError, ZeroDivisionError, RecursionError):
        raise UnknownFormula from None


def _worth(node: ast.expr) -> DiceSum:
    match node:
        case ast.Constant(value=int() | float() as number):
            return DiceSum(_bounded(number))
        case ast.UnaryOp(op=ast.UAdd()):
            return _worth(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return -_worth(node.operand)
        case ast.BinOp(op=ast.Add()):
            return _worth(node.left) + _worth(node.right)
        case ast.BinOp(op=ast.Sub()):
            return _worth(node.left) + -_worth(node.right)
        case ast.BinOp(op=ast.Mult()):
            return DiceSum(_bounded(_number(node.left) * _number(node.right)))
        case ast.BinOp(op=ast.Div()):
            return DiceSum(_bounded(_number(node.left) / _number(node.right)))
        case ast.BinOp(op=ast.Pow()):
            if 0 <= (sides := _number(node.right)) <= _MOST_SIDES:
                return dice(int(_number(node.left)), int(sides))
        case ast.Call(func=ast.Name(id=name), args=[_, *_]) if name in _FUNCTIONS:
            return DiceSum(_FUNCTIONS[name]([_number(argument) for argument in node.args]))
    raise UnknownFormula


def _number(node: ast.expr) -> float:
    if (amount := _worth(node)).dice:
        raise UnknownFormula
    return amount.flat


def _bounded(number: float) -> float:
    if abs(number) > _LARGEST:
        raise UnknownFormula
    return number
