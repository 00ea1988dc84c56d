"""`[give Tobin 2 potions]`, `[take rope]`, `[use potion]`, `[drop rope]`, `[split gold]` and `[item …]`."""

import re

from rules.moves import Command
from rules.names import quoted
from rules.refusal import Misspelt, Refused
from rules.scene import Tag
from rules.table.characters.authority import gm_only, party
from rules.table.items.amounts import amounts_in
from rules.table.items.finding import Unheld, reworded
from rules.table.items.keeping import NoteItem, ShowItem
from rules.table.items.naming import Thing, kind_of, new_lot, new_note, things_of
from rules.table.items.pack import STASH
from rules.table.items.packing import holds_any, is_secret, move_held, move_new, wanted_from
from rules.table.items.parties import THE_GM, Parties, read_parties
from rules.table.tags.reader import TagReader


def read_give(reader: TagReader) -> Command:
    bare = reader.next in ("me", "myself")
    asked = read_parties(reader, leading=True)
    _require_takers(reader, asked)
    giver = _giver(reader, asked)
    if giver == THE_GM:
        gm_only(reader.sender, "hand out loot")
        if bare:
            raise Refused("Name the character who gets it.", "[give NAME THING]")
        _require_loot(reader, asked)
        return move_new(reader, "loot", asked.takers, asked.things, asked.label)
    takers = tuple(one for one in asked.takers if one != giver) or asked.takers
    try:
        return move_held(reader, "give", giver, takers, asked.things, asked.label)
    except Unheld as refusal:
        to = reader.typed(takers[0]) if takers[0] else "stash"
        others = [Tag("give", f"{asked.things} from {source} to {to}") for source in ("the stash", "the GM")]
        others.append(Tag("pass", f"{re.sub('(?i)^the ', '', asked.things)} to {to}"))
        fixes = (
            other.spelt()
            for other in others[-1 if asked.source is not None else 0 :]
            if _works(reader, other)
        )
        raise Unheld(refusal.message, *refusal.fixes, *fixes) from None


def _require_takers(reader: TagReader, asked: Parties) -> None:
    if not asked.takers:
        try:
            TagReader(reader.scene, Tag("give", re.split(r"(?i)\bto ", asked.things)[-1])).character()
        except Refused as refusal:
            if isinstance(refusal, Misspelt):
                raise
        raise Refused(
            "Say who gets it: a character, or the stash.",
            "[give NAME 2 torches]",
            "[give 2 torches to stash]",
        )
    if THE_GM in asked.takers:
        raise Refused(
            "The GM has no pack. What is paid or handed over for good is dropped.",
            f"[item drop {asked.things}]",
        )
    if asked.takers[1:] and not asked.each:
        takers = ", ".join(reader.typed(one) if one else "stash" for one in asked.takers)
        fixes = f"[give {asked.things} each to {takers}]", f"[split {asked.things} among {takers}]"
        raise Refused("Say whether each of them gets that much, or they split it.", *fixes)


def _giver(reader: TagReader, asked: Parties) -> int:
    """A GM who only writes as a character gives from that pack if it has any of the things."""
    if asked.source is not None:
        return asked.source
    if asked.named or not reader.sender.gm:
        return asked.actor or reader.actor()
    speaker = reader.sender.speaker
    return (
        speaker
        if speaker and speaker not in asked.takers and holds_any(reader, speaker, asked.things)
        else THE_GM
    )


def _require_loot(reader: TagReader, asked: Parties) -> None:
    """Refuses to make a new thing of words that may well mean something else."""
    first = asked.takers[0]
    to, held = reader.typed(first) if first else "stash", things_of(reader.scene, first)
    if asked.doubt:
        fixes = (
            f'[give "{asked.things}" to {to}]',
            f'[give {reader.typed(asked.doubt[0])} "{asked.doubt[1]} to {to}"]',
        )
        if kind_of(asked.things) not in held:
            raise Refused(
                "This names two characters who could get it. Put the thing in quotation marks.", *fixes
            )
    for amount in amounts_in(asked.things, lambda name: kind_of(name) in held):
        count, kind = amount.count or 1, kind_of(amount.name)
        new = reworded(reader.tag, amount.typed, f'{count} "{amount.name}"')
        whom = ", ".join(reader.typed(one) for one in asked.takers if one) or "everyone"
        award = Tag("award", f"{whom} {count} {amount.name}")
        if not amount.exact and kind not in held and _works(reader, award):
            raise Refused(
                f"The sheet counts {quoted(amount.name)} already, apart from the pack.", award.spelt(), new
            )
        if amount.definite and first and asked.source is None and kind in things_of(reader.scene, STASH):
            fix = f"[give {asked.things} from the stash to {to}]"
            raise Refused(
                f"The stash has {quoted(amount.name)}. Say whether you mean that, or a new one.", fix, new
            )


def _works(reader: TagReader, tag: Tag) -> bool:
    return reader.table.system.accepts(reader.scene, tag)


def read_take(reader: TagReader) -> Command:
    """From the stash, unless another pack is named. What a GM takes as nobody leaves play."""
    asked = read_parties(reader, leading=True)
    source, takers = asked.source, asked.takers
    if source is None and len(takers) == 1 and reader.sender.gm:
        source, takers = takers[0], ()
    elif not takers and (
        asked.named or not reader.sender.gm or (reader.sender.speaker and asked.actor != source)
    ):
        takers = (asked.actor or reader.actor(),)
    if THE_GM in (source, *takers) or takers[1:]:
        raise Refused("Say what is taken, and from whom.", "[take THING from the stash]")
    if source is None and not takers:
        raise Refused("Say who takes it.", f"[give {asked.things} from the stash to NAME]")
    return move_held(reader, "give" if takers else "take", source or STASH, takers, asked.things, asked.label)


def _own_pack(reader: TagReader) -> tuple[int, Parties]:
    """For a tag about one pack: the one after `from` or `in`, or else the actor's."""
    asked = read_parties(reader)
    named = [*asked.takers, *([] if asked.source is None else [asked.source])]
    if named[1:] or THE_GM in named or (asked.takers and reader.tag.verb != "item"):
        raise Refused(
            "This tag is about one pack. Name it with “from”, or hand the thing over.", "[give NAME THING]"
        )
    return named[0] if named else asked.actor or reader.actor(), asked


def read_use(reader: TagReader) -> Command:
    holder, asked = _own_pack(reader)
    thing, *whom = re.split(r"(?i) (?=on )", asked.things, maxsplit=1)
    if whom and not holds_any(reader, holder, asked.things) and holds_any(reader, holder, thing):
        raise Refused(
            "To use it up, put the rest after a colon.", reworded(reader.tag, f" {whom[0]}", f": {whom[0]}")
        )
    return move_held(reader, "use", holder, (), asked.things, asked.label)


def read_drop(reader: TagReader) -> Command:
    holder, asked = _own_pack(reader)
    return move_held(reader, "drop", holder, (), asked.things, asked.label)


def read_split(reader: TagReader) -> Command:
    """From the stash, among the party, unless it says otherwise."""
    asked = read_parties(reader)
    giver = asked.source if asked.source is not None else asked.actor if asked.named else STASH
    among = party(reader.table) if asked.takers in ((), (STASH,)) else asked.takers
    if THE_GM in (giver, *among):
        raise Refused("Put it in the stash first.", f"[give {asked.things} to stash] [split {asked.things}]")
    if not (takers := tuple(one for one in among if one != giver)):
        raise Refused("There is nobody else to split it with.")
    try:
        return move_held(
            reader, "give", giver, takers, asked.things or "coins", asked.label, shares=len(among)
        )
    except Unheld as refusal:
        own = asked.actor and giver == STASH and holds_any(reader, asked.actor, asked.things)
        fixes = [reworded(reader.tag, asked.things, f"{asked.things} from me")] if own else refusal.fixes
        raise Unheld(refusal.message, *fixes) from None


def _read_add(reader: TagReader) -> Command:
    asked = read_parties(reader)
    takers = asked.takers or (asked.actor or (STASH if reader.sender.gm else reader.actor()),)
    if asked.source is not None or takers[1:] or THE_GM in takers or not (reader.sender.gm or takers[0]):
        raise Refused(
            "This adds to one character's pack. From there, it can be given on.", f"[item add {asked.things}]"
        )
    return move_new(reader, "loot" if reader.sender.gm else "find", takers, asked.things, asked.label)


def _one_thing(reader: TagReader) -> tuple[int, Thing, str]:
    holder, asked = _own_pack(reader)
    (thing, _), *others = wanted_from(reader, holder, f"all {asked.things}", secret=True)
    if others or not asked.things:
        raise Refused("Name one thing.")
    return holder, thing, asked.label


def _read_note(reader: TagReader) -> Command:
    holder, thing, text = _one_thing(reader)
    if not (text or thing.note):
        raise Refused(
            "Write the note after a colon.", f"[item {reader.tag.text.strip().rstrip(':')}: the note]"
        )
    if is_secret(reader.scene, holder) and thing.open_lots:
        raise Refused(
            f"{quoted(thing.name)} isn't carried in secret, so its note can't be. Post this in the open."
        )
    secret = not thing.open_lots
    return NoteItem(
        holder, thing.open_lots or thing.secret_lots, new_note(reader.scene, text, holder, secret), secret
    )


def _read_show(reader: TagReader) -> Command:
    holder, thing, label = _one_thing(reader)
    if is_secret(reader.scene, holder) or holder == STASH:
        raise Refused("This tells the table what a character really carries, so post it in the open.")
    shown_as = (thing.open_lots or (new_lot(reader.scene, thing.name, holder, secret=False),))[0]
    return ShowItem(holder, thing.lots, shown_as, comment=reader.scene.store_text(label))


SHARED_VERBS = {"take": read_take, "use": read_use, "drop": read_drop}
"""Some systems have other uses for these words."""
_ITEM_VERBS = {"add": _read_add, "note": _read_note, "show": _read_show, **SHARED_VERBS}


def read_item(reader: TagReader) -> Command:
    return _ITEM_VERBS[reader.expect(*_ITEM_VERBS, fixes=["[item add THING]"])](reader)
