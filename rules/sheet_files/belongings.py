"""What every format lists in much the same way."""

from collections import Counter
from collections.abc import Iterable

from rules.sheet_files.node import Node
from rules.sheet_files.sheet import Item, Spell, Supply


def gear(items: Iterable[tuple[str, Node]]) -> tuple[Item, ...]:
    """`items` are names and quantities. Those of one name are counted together."""
    counts: Counter[str] = Counter()
    for name, quantity in items:
        counts[name] += int(quantity.number(1))
    return tuple(Item(name, count) for name, count in counts.items() if name and count > 0)


def coins(purse: Node) -> dict[str, int]:
    counts = {coin: int(purse[coin].number(0)) for coin in ("pp", "gp", "ep", "sp", "cp")}
    return {coin: count for coin, count in counts.items() if count}


def spell_list(spells: Iterable[Spell]) -> tuple[Spell, ...]:
    return tuple(
        sorted({spell for spell in spells if spell.name}, key=lambda spell: (spell.level, spell.name))
    )


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def pool(most: int, used: int = 0) -> Supply:
    return Supply(most, min(most, max(0, most - used)))


def hit_dice(classes: Iterable[tuple[int, int, int]]) -> dict[int, Supply]:
    """`classes` are each a die's sides, the class's level and the dice used."""
    most: Counter[int] = Counter()
    used: Counter[int] = Counter()
    for sides, level, spent in classes:
        most[sides] += level
        used[sides] += spent
    return {sides: pool(most[sides], used[sides]) for sides in most}
