"""Turns what a tag asks for into a command, by finding each thing's lots in the packs that it touches."""

from collections.abc import Sequence

from rules.audience import TABLE, key
from rules.names import quoted
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.authority import controlled
from rules.table.items.amounts import amounts_in
from rules.table.items.finding import held_amounts, is_sweeping, matching, require_new_thing
from rules.table.items.moving import ItemWay, MoveItems, Parcel
from rules.table.items.naming import COINS, Thing, kind_of, new_lot, new_note, things_of
from rules.table.items.pack import NO_NOTE, STASH, holder_name, openly_held
from rules.table.tags.reader import TagReader
from rules.table.tags.secrecy import reaches_further
from rules.texts import Name

WantedThings = list[tuple[Thing, int | None]]


def is_secret(scene: Scene, *holders: int, robbed: int = STASH) -> bool:
    """Whether the tag is hidden from the table. Only `robbed` may change behind its player's back."""
    sender = scene.sender
    if sender.audience in (TABLE, key("thread", sender.thread)) and not reaches_further(
        scene, TABLE, sender.audience
    ):
        return False
    if STASH in holders:
        raise Refused("The whole table sees the stash, so it can't change in secret. Post this in the open.")
    for holder in holders:
        if holder != robbed and _is_unaware(scene, holder):
            raise Refused(
                f"{scene.table.name(holder)}'s player can't read this, and would see the pack change. "
                "Whisper it to them too."
            )
    return True


def _is_unaware(scene: Scene, holder: int) -> bool:
    player = scene.table.characters[holder].player
    return player in scene.members and not scene.sight_of(player)(scene.sender.audience)


def things_within_reach(reader: TagReader, holder: int) -> dict[str, Thing]:
    """Refuses before looking, so that nothing is told of someone else's pack."""
    if holder:
        controlled(reader.table, reader.sender, holder)
    return {
        kind: each for kind, each in things_of(reader.scene, holder).items() if each.count or each.seeming
    }


def holds_any(reader: TagReader, holder: int, text: str) -> bool:
    things = {
        kind: thing for kind, thing in things_of(reader.scene, holder).items() if thing.count or thing.seeming
    }
    amounts = amounts_in(text, lambda name: kind_of(name) in things)
    return any(is_sweeping(amount) or matching(amount, things, secret=False) for amount in amounts)


def wanted_from(reader: TagReader, holder: int, text: str, secret: bool) -> WantedThings:
    things, whose = things_within_reach(reader, holder), holder_name(reader.table, holder)
    if not (amounts := amounts_in(text, lambda name: kind_of(name) in things)):
        raise Refused("Name the thing, as in “2 torches”.")
    wanted = [each for one in amounts for each in held_amounts(reader.tag, one, things, whose, secret)]
    _require_once([thing.name for thing, _ in wanted])
    return wanted


def move_held(
    reader: TagReader,
    way: ItemWay,
    giver: int,
    takers: tuple[int, ...],
    text: str,
    label: str,
    *,
    shares: int = 0,
) -> MoveItems:
    """With `shares`, each amount is split that many ways, and what is over stays."""
    scene, secret = reader.scene, is_secret(reader.scene, giver, *takers, robbed=giver * reader.sender.gm)
    packs, parcels, confided = {one: things_of(scene, one) for one in takers}, [], False
    for thing, count in wanted_from(reader, giver, text, secret):
        in_view = thing.count if secret else openly_held(reader.table, giver, thing.open_lots)
        if count is None:
            count = in_view or thing.count
            confided |= count != thing.seeming
        if shares and count > thing.count:
            whose = holder_name(reader.table, giver)
            raise Refused(f"{whose} has too few {thing.lots[0]}: {thing.count:,}, and this takes {count:,}.")
        if shares and not (count := count // shares):
            continue
        hidden = not secret and in_view < max(1, count) * max(1, len(takers))
        shown_as = (
            (thing.open_lots or (new_lot(scene, thing.name, giver, secret=False),))[0] if hidden else ""
        )
        into = tuple(_into(scene, packs[one], thing.name, one, secret) for one in takers)
        parcels.append(
            Parcel(count or 1, thing.lots if secret or hidden else thing.open_lots, into, NO_NOTE, shown_as)
        )
        confided |= hidden
    if not parcels:
        raise Refused(f"That is too little to split {shares} ways.")
    stolen = secret and _is_unaware(scene, giver)
    return MoveItems(
        way, giver, takers, tuple(parcels), secret, scene.store_text(label), confided and not secret, stolen
    )


def move_new(reader: TagReader, way: ItemWay, takers: tuple[int, ...], text: str, label: str) -> MoveItems:
    """The label of one new thing for one taker is its note."""
    scene, secret = reader.scene, is_secret(reader.scene, *takers)
    packs = {one: things_of(scene, one) for one in takers}

    def is_known(name: str) -> bool:
        return any(
            thing and (secret or thing.open_lots) for thing in (p.get(kind_of(name)) for p in packs.values())
        )

    if not (amounts := amounts_in(text, is_known)):
        raise Refused("Name the thing, as in “2 torches”.")
    _require_once([amount.name for amount in amounts])
    parcels, note = [], NO_NOTE
    for before, amount in zip([None, *amounts], amounts, strict=False):
        coins = kind_of(amount.name) in COINS
        if coins or amount.all or not is_known(amount.name):
            require_new_thing(reader.tag, amount, before)
            if not (coins or amounts[1:] or takers[1:]):
                note, label = new_note(scene, label, takers[0], secret), ""
        into = tuple(_into(scene, packs[one], amount.name, one, secret) for one in takers)
        parcels.append(Parcel(amount.count or 1, (), into, note))
    return MoveItems(way, None, takers, tuple(parcels), secret, note.text or scene.store_text(label))


def _into(scene: Scene, pack: dict[str, Thing], name: str, taker: int, secret: bool) -> tuple[Name, ...]:
    thing = pack.get(kind_of(name), Thing(name))
    return (thing.lots if secret else thing.open_lots) or (new_lot(scene, name, taker, secret),)


def _require_once(names: Sequence[str]) -> None:
    kinds = set()
    for name in names:
        if kind_of(name) in kinds:
            raise Refused(f"This tag names {quoted(name)} twice. Give it one count.")
        kinds.add(kind_of(name))
