"""Ids in addresses. A thread, post or character is its game's id and its number there."""

from typing import NamedTuple

from werkzeug.routing import BaseConverter

GAME = "[a-z2-7]{10}"
NUMBER = "[1-9][0-9]{0,8}"


class Ref(NamedTuple):
    game: str
    number: int

    def __str__(self) -> str:
        return f"{self.game}-{self.number}"


class GameConverter(BaseConverter):
    regex = GAME


class NumberConverter(BaseConverter):
    regex = NUMBER

    def to_python(self, value: str) -> int:
        return int(value)


class RefConverter(BaseConverter):
    regex = f"{GAME}-{NUMBER}"

    def to_python(self, value: str) -> Ref:
        game, _, number = value.partition("-")
        return Ref(game, int(number))


class CodeConverter(BaseConverter):
    regex = "[A-Za-z0-9_-]{1,100}"


CONVERTERS = {"game": GameConverter, "number": NumberConverter, "ref": RefConverter, "code": CodeConverter}
