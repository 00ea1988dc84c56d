"""Reads the tags that change counters: whose, which, and by how much."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from rules.audience import both
from rules.dice import are_extras, read_rolls
from rules.dice.stored import parse
from rules.freeform.actions.reading import read_harm
from rules.freeform.counters.counter import Counter, counters_seen, health
from rules.freeform.counters.scaling import refuse_undone, split_scale
from rules.freeform.counters.spending import BLOWS, ChangeCounter, Way
from rules.freeform.initiative.order import initiative_here
from rules.freeform.names import spellings
from rules.freeform.presets.preset import preset_of
from rules.freeform.rolls.roller import Roller
from rules.moves import Command
from rules.names import fold, plain
from rules.refusal import Refused
from rules.scene import Tag
from rules.table.characters.authority import controlled, gm_only, plays
from rules.table.characters.setting import read_setting
from rules.table.items.naming import COINS, kind_of
from rules.table.resources.balance import ResourceAccount
from rules.table.rolls.plain import RollDice
from rules.table.tags.groups import mobs, read_names
from rules.table.tags.reader import TagReader, read, with_plurals

WAYS: Mapping[str, Way] = {
    **dict.fromkeys(("spend", "take"), "spend"),
    **dict.fromkeys(("restore", "gain", "award"), "restore"),
    **{"damage": "damage", "heal": "heal", "set": "set"},
    **{"mark": "spend", "clear": "restore"},
}


def read_change(reader: TagReader) -> Command:
    """`[spend Slots 1]`, `[award Mara 50 XP]`, `[damage Goblin 2d6+3]`, `[set HP to 5]` and the like."""
    verb, sender, way = reader.tag.verb, reader.sender, WAYS[reader.tag.verb]
    if verb == "take" and not sender.gm:
        raise Refused("Only a GM can take anything.", "[damage me AMOUNT]", "[spend COUNTER AMOUNT]")
    if verb == "award":
        gm_only(sender, "award anything")
    actor, blow = reader.maybe_actor(), way in BLOWS
    holders = read_names(reader) or ((actor or reader.actor(),) if reader.take("me", "myself") else ())
    if not holders and verb == "award" and reader.take("everyone", "everybody"):
        _, _, rest = reader.tag.text.strip().partition(" ")
        return read(reader.scene, reader.tag._replace(text=f"the party {rest}"), read_change)
    if not holders and verb in ("damage", "heal", "award") and (swapped := _amount_first(reader)):
        return read(reader.scene, swapped, read_change)
    if blow and holders:
        _refuse_originals(reader, holders)
    if not holders and (verb in ("damage", "award", "take") or not (actor or sender.gm)) and verb != "spend":
        holders = (reader.character(),)
    holders = holders or (actor or reader.actor(),)
    reader.take("'s")
    for holder in () if blow else holders:
        controlled(reader.table, sender, holder)
    theirs = all(plays(sender, reader.table.characters[holder]) for holder in holders)
    counters = (
        counters_seen(reader.scene, holders[0]) if theirs or sender.gm else [_health(reader, holders[0])]
    )
    names = with_plurals(
        (c, name) for c in reversed(counters) for name in spellings(reader.scene, c.field.id, c.field.name)
    )
    named = reader.maybe(names)
    if way == "set" and named is None and sender.gm:
        TagReader(reader.scene, reader.tag).each_of_mob()
        if len(holders) == 1:
            return read_setting(reader, holders[0])
    reader.take("to", "=", "by", "for")
    if (
        blow
        and (health_name := preset_of(reader.table).health)
        and (not named or named[0].field.name == health_name)
    ):
        return read_harm(reader, actor, holders, heals=way == "heal")
    amount, dice = None, None
    if reader.next.isdigit() and reader.after_next not in ("+", "-", "*", "/", "#", "x"):
        amount = reader.number()
        named = named or reader.maybe(names)
        if scale := blow and reader.take("half", "halved", "doubled", "double"):
            amount = amount * 2 if scale.startswith("d") else amount // 2
    if named is None and not blow:
        if not names:
            raise Refused("This sheet has no counters. A player can add one to it, and a GM to the template.")
        if way != "set" and not any(reader.next in fold(name) for name in names.values()):
            _refuse_coins(reader, holders, amount)
        named = reader.one_of(names, "counter")
    counter = named[0] if named else _health(reader, holders[0])
    if counter.counts_up and way != "set":
        way = "clear" if verb in ("restore", "heal", "clear", "take") else "mark"
    if amount is None and not reader.done:
        dice = _dice(reader, actor, BLOWS.get(way, "").capitalize())
    elif amount is None:
        amount = {"spend": 1, "mark": 1, "restore": counter.most, "clear": counter.most}.get(
            way
        ) or reader.number("an amount or dice")
    if amount == 0 and way != "set":
        raise Refused("The amount is 1 or more.")
    # A reason is as hidden as the counter, except on a blow, whose tag everyone reads.
    to = None if blow else both(sender.audience, counter.account.audience)
    reason = reader.reason(to) if verb in ("take", "set") and not theirs and not dice else reader.label(to)
    accounts = tuple(_namesake(reader, counter, holder) for holder in holders)
    named_actor = dice and not dice.character and reader.without_actor() != reader.tag.text
    return ChangeCounter(way, accounts, amount or 0, dice, reason, actor if named_actor else 0)


def _refuse_coins(reader: TagReader, holders: tuple[int, ...], amount: int | None) -> None:
    if (coin := kind_of(reader.next)) not in COINS:
        return
    count = amount or (reader.after_next if reader.after_next.isdigit() else 1)
    coins, whom = f"{count} {coin}", ", ".join(map(reader.typed, holders))
    if WAYS[reader.tag.verb] == "spend":
        fix = f"[item drop {coins} from {whom}]"
    else:
        fix = f"[give {coins} each to {whom}]" if reader.sender.gm else f"[item add {coins} to {whom}]"
    raise Refused("Coins are kept in the pack, and this sheet has no counter for them.", fix)


def _namesake(reader: TagReader, counter: Counter, holder: int) -> ResourceAccount:
    """Characters' own counters have ids of their own, though they share a name."""
    theirs = {fold(reader.spell(each.field.name)): each for each in counters_seen(reader.scene, holder)[::-1]}
    return theirs.get(fold(reader.spell(counter.field.name)), counter._replace(holder=holder)).account


def _amount_first(reader: TagReader) -> Tag | None:
    """`[damage 5 to Goblin]` in the usual order."""
    head, colon, label = reader.tag.text.partition(":")
    amount, *whom = re.split(r"\s+to\s+", head.strip(), flags=re.IGNORECASE)
    if not re.match(r"d?\d", plain(amount), re.IGNORECASE):
        return None
    if len(whom) == 1 and not re.match(r"d?\d", plain(whom[0]), re.IGNORECASE):
        return reader.tag._replace(text=f"{whom[0]} for {amount}{colon}{label}")
    if reader.tag.verb == "heal":
        return None
    raise Refused("Name the character first, and then the amount.", f"[{reader.tag.verb} NAME AMOUNT]")


def _refuse_originals(reader: TagReader, holders: tuple[int, ...]) -> None:
    """A mob's original usually stays offstage, so naming it while its copies fight is taken for a slip."""
    cast, fight = reader.cast(), initiative_here(reader.scene)
    if '"' in reader.tag.text:
        return
    numbered = f"{cast.get(holders[-1])} {reader.next}"
    if (
        reader.next.isdigit()
        and reader.after_next in ("", ":")
        and fold(numbered) in map(fold, cast.values())
    ):
        raise Refused(f"{numbered} is a character, so the amount is missing.")
    inside = {one: cast[one] for one in fight.everyone if one in cast} if fight else {}
    first_copies = {fold(stem): inside[copies[0]] for copies, stem in mobs(inside).items()}
    for name in (cast[holder] for holder in holders if holder not in inside):
        if copy := first_copies.get(fold(name)):
            raise Refused(
                f"{name} isn't in this fight, though {copy} is. Give the number too, "
                "or put the name in quotation marks."
            )


def _health(reader: TagReader, holder: int) -> Counter:
    if counter := health(reader.scene, holder):
        return counter
    raise Refused("Damage and healing need a counter, such as HP. A GM can add one in the house rules.")


def _dice(reader: TagReader, actor: int, title: str) -> RollDice:
    """A narrating GM rolls from the sheet of the NPC who has the turn. `title` is for unlabelled dice."""
    fight = initiative_here(reader.scene) if title and not actor else None
    up = [one for one in fight.acting if plays(reader.sender, reader.table.characters[one])] if fight else []
    roller = Roller.of(reader.scene, up[0] if up else actor)
    if reader.next in ("+", "-"):
        reader.refuse("an amount with no sign before it")
    saved = reader.maybe(roller.named())
    (text, scale), label = split_scale(reader.rest()), reader.label_text()
    if saved and not are_extras(text):
        raise Refused("Only modifiers can follow a saved roll. A label follows a colon.")
    dice = (
        roller.saved(*saved, text, label) if saved else roller.notation(f"{text}: {label}" if label else text)
    )
    if up[1:] and dice.character:
        TagReader(reader.scene, reader.tag).actor(lambda character: character.id in up)
    formula, *others = dice.formulas
    if others or parse(formula.text).target is not None:
        raise Refused("An amount is one roll, with no target.")
    if not saved and formula.label:
        refuse_undone(reader.scene.spell(formula.label).removesuffix(label))
    if scale:
        formula = replace(formula, text=read_rolls(f"({formula.text}){scale}")[0].formula)
    return replace(dice, formulas=(replace(formula, label=formula.label or reader.scene.store_text(title)),))
