"""A pack as one reader sees it."""

from collections.abc import Iterator

from msgspec import Struct

from rules.scene import Scene
from rules.state import Table
from rules.table.items.naming import COINS, Thing, things_of
from rules.table.items.pack import PACKS, STASH, awaited_by, count_of, lots_of, side_audience
from rules.texts import TextId, say, texts_in
from rules.views import Block, Line


class ShownItem(Struct, frozen=True):
    name: str
    count: int
    note: str
    seeming: int
    """How many the other readers of the sheet see. It differs from `count` after a secret gift."""


class ShownPack(Struct, frozen=True):
    holder: int
    name: str
    items: list[ShownItem]


def in_order(scene: Scene, holder: int) -> list[Thing]:
    """Coins first, and then by name."""
    things = things_of(scene, holder)
    kinds = [coin for coin in COINS if coin in things] + sorted(things.keys() - COINS)
    return [things[kind] for kind in kinds if things[kind].count or things[kind].seeming]


def shown_pack(scene: Scene, holder: int) -> ShownPack:
    def name(thing: Thing) -> str:
        """A guest types no tags, and so has no use for the id of a name that they can't read."""
        return thing.name if scene.sender.member else scene.phrase(thing.lots[0])

    things = in_order(scene, holder)
    items = [ShownItem(name(each), each.count, scene.phrase(say(each.note)), each.seeming) for each in things]
    return ShownPack(holder, scene.phrase(scene.table.name(holder)) if holder else "The stash", items)


def shown_holders(scene: Scene) -> list[int]:
    """The stash, the players' characters who are in play, and anyone else who is seen to carry something."""
    table = scene.table
    cast = sorted(table.characters.values(), key=lambda one: (one.status == "retired", not one.player))
    return [STASH] + [
        one.id
        for one in cast
        if (one.player and one.status == "active")
        or any(
            lots_of(table, one.id, side) and scene.sees(side_audience(one.id, side)) for side in (False, True)
        )
    ]


def pack_texts(table: Table) -> Iterator[TextId]:
    """To fetch at once, before packs are spelled out."""
    for lots in PACKS.held(table).values():
        for name, lot in lots.items():
            yield from texts_in(name + say(lot.note.text))


def pack_blocks(scene: Scene, character: int) -> Iterator[Block]:
    """In phrases."""

    def line(thing: Thing) -> Line:
        secret = f"Others see {thing.seeming:,}." * (thing.seeming != thing.count)
        return Line(thing.lots[0], f"{thing.count:,}", " ".join(filter(None, (secret, say(thing.note)))))

    yield Block("Pack", tuple(map(line, in_order(scene, character))))
    awaited = awaited_by(scene.table, character) if scene.sees(side_audience(character)) else []
    after = {each.lot: count_of(scene.table, character, (each.lot,)) + each.change for each in awaited}
    if lines := tuple(Line(lot, f"{max(0, count):,}") for lot, count in after.items()):
        yield Block("In the pack once approved", lines)
