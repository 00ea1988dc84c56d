"""Reads `[attack Ghoul 1 with Longsword adv]`, `[cast Fireball on mob Ghoul]` and `[damage Vex 2d6 fire]`."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle

from rules.audience import both
from rules.dice.clauses import ADVANTAGE
from rules.freeform.actions.aiming import Aim
from rules.freeform.actions.known import KnownAction, actions_of, counters_named, read_known
from rules.freeform.actions.lines import read_action
from rules.freeform.actions.using import Land, TurnEnd, UseAction
from rules.freeform.conditions.state import Condition, hindrance, onlookers
from rules.freeform.counters.scaling import split_scale
from rules.freeform.initiative.order import initiative_here
from rules.freeform.presets.preset import has_preset, preset_of
from rules.freeform.rolls.actors import read_actors
from rules.freeform.rolls.checks import Extras, read_extras
from rules.freeform.rolls.roller import Roller
from rules.moves import Command
from rules.names import fold, plain, quoted
from rules.refusal import Refused, Unknown
from rules.scene import Tag
from rules.table.characters.authority import controlled
from rules.table.tags.groups import read_groups
from rules.table.tags.reader import TagReader, read, typed

Retarget = Callable[[tuple[int, ...]], tuple[int, ...]]
END_TURN = "end turn"
_END_TURN = re.compile(
    r"[,;]?\s*(?:\b(?:and|then)\s+)*\bend(?:s|ing)?\s+(?:(?:my|the|his|her|their)\s+)?turns?\b", re.I
)
_MORE = re.compile(r";|,(?=\s*(?:[-+(]?\d|d\d|@|costs?\b|ranged\b|quick\b))", re.IGNORECASE)
_SIGNED = re.compile(r"[-+] *\d*d?\d+", re.IGNORECASE)
_AVRAE_TARGET = re.compile(r"(?<!\S)-t(?= )", re.IGNORECASE)
_AVRAE_FLAG = re.compile(r"(?<!\S)-[a-z]+(?!\S)", re.IGNORECASE)
_ON = ("on", "at", "against", "vs .", "vs", "versus", "to")


def read_use(reader: TagReader, retarget: Retarget | None = None) -> Command:
    """`retarget` is for a standing order, whose targets may have fallen since."""
    if not has_preset(reader.table):
        raise Unknown(
            "Actions need a preset, which a GM chooses in the house rules. "
            "Without one, an attack is a roll, and then damage if it hits.",
            "[roll 1d20+5] [damage NAME 1d8+3]",
        )
    head, colon, label = reader.tag.text.partition(":")
    head, ends = _END_TURN.subn("", head)
    tag = reader.tag._replace(text=head + colon + label)
    several = read_actors(TagReader(reader.scene, tag), leading=False)
    actors = several.actors if several else ()
    try:
        return read(
            reader.scene,
            several.tag if several else tag,
            lambda rest: _read_use(rest, actors, bool(ends), retarget),
        )
    except _SeveralAttacks as several_attacks:
        fixes = (_with_attack(reader.tag, name) for name in several_attacks.names)
        raise Refused(several_attacks.message, *fixes) from None


class _SeveralAttacks(Refused):
    """Only the whole tag has all that a fix must keep, such as advantage or the mob that acts."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__("Say which attack.")
        self.names = names


def _with_attack(tag: Tag, name: str) -> str:
    text = tag.text.strip()
    is_aimed = text.lower().startswith(tuple(f"{word} " for word in (*_ON, "-t")))
    return tag._replace(text=f"{typed(name)} {'' if is_aimed else 'on '}{text}").spelt()


def _read_use(reader: TagReader, users: tuple[int, ...], ends: bool, retarget: Retarget | None) -> Command:
    scene, table, fight = reader.scene, reader.table, initiative_here(reader.scene)
    up = fight.acting if fight else ()
    if as_mob := bool(users):
        able = tuple(one for one in users if not (hindrance(table, one) or (fight and one in fight.gone)))
        users = tuple(one for one in able if one in up) or able or users
    else:
        users = (reader.actor(lambda one: one.id in up or not (reader.sender.gm and up)),)
    for user in users:
        controlled(table, reader.sender, user)
    rest, label = reader.rest(), reader.label_text()
    main, *more = _split_additions(rest)
    known, targets, extras = read(scene, Tag(reader.tag.verb, main), lambda part: _read_parts(part, users[0]))
    action = read_known(scene, users[0], known, *more)
    if reader.tag.verb == "attack" and not action.hostile:
        raise Refused(f"{quoted(known.name)} isn't an attack.", f"[use {typed(known.name)}]")
    if action.attack is None:  # Someone who is named twice is attacked twice, but is in an area once.
        targets = tuple(dict.fromkeys(targets))
    if action.hostile and not targets:
        raise Refused("Name its target.", f"[{reader.tag.verb} {typed(known.name)} on NAME]")
    targets = retarget(targets) if retarget and action.hostile else targets
    aim, title = (
        Aim(scene, reader.cast(), users[0] if users[0] in up or not up else up[0]),
        ": ".join(filter(None, (known.name, label))),
    )
    costs, concentrations = [], []
    shares = (
        _dealt_out(users, targets) if as_mob and action.attack is not None else dict.fromkeys(users, targets)
    )
    for user, theirs in shares.items():
        own = (
            action if user == users[0] else read_known(scene, user, _same_action(reader, user, known), *more)
        )
        whose = f"{reader.cast()[user]}'s " * bool(users[1:])
        aim.add(user, own, whose + title, theirs or (user,), extras, Roller.of(scene, user).open_values)
        costs += [(counters_named(scene, user)[own.cost[0]].account, own.cost[1])] if own.cost else []
        concentrations += [(user, _concentration(reader, user, known.name))] if own.concentration else []
    end = TurnEnd(fight.id, max(1, fight.round), users) if fight and ends else None
    step: Land = Land(tuple(aim.formulas), tuple(aim.strikes), tuple(concentrations), end)
    name, comment = scene.store_text(known.name), scene.store_text("" if aim.formulas else label)
    return UseAction(step, users, tuple(costs), name, 0 if users[1:] else users[0], comment=comment)


def _split_additions(text: str) -> list[str]:
    """The tag's own words, and then any parts that it adds to the action. Avrae's `-t` names a target."""
    text = _AVRAE_TARGET.sub(",", _AVRAE_TARGET.sub("on", plain(text), count=1))
    if flag := _AVRAE_FLAG.search(text):
        raise Refused(
            f"{quoted(flag[0])} means nothing here. A bonus to hit follows the target, as in “+2”, and more "
            "damage or another cost follows a comma. For two attacks, name the target twice."
        )
    text = re.sub(rf"(?:, *)?\b{ADVANTAGE}", r" \g<edge>", text, flags=re.IGNORECASE)
    main, *more = _MORE.split(text, maxsplit=1)
    for part in (each.strip() for added in more for each in re.split("[,;]", added)):
        if _SIGNED.fullmatch(part):
            raise Refused(
                f"{quoted(part)} could be to hit, or damage. To hit, it has no comma before it. "
                "As more damage, it has no sign."
            )
    return [main.strip(), *more]


def _read_targets(reader: TagReader, user: int) -> tuple[int, ...]:
    if reader.take("me", "myself", "self"):
        return (user,)
    return tuple(character for group in read_groups(reader) for character in group)


def _read_parts(reader: TagReader, user: int) -> tuple[KnownAction, tuple[int, ...], Extras]:
    """The action and its targets come in either order, and what is left modifies the attack roll."""
    names = {each: each.name for each in actions_of(reader.scene, user)}
    if not names:
        raise Unknown(f"{reader.table.name(user)} has no actions. Add some to the sheet.")
    reader.take("with")
    known = reader.maybe(names) if reader.tag.verb == "attack" else reader.one_of(names, "action")
    targets = _read_targets(reader, user)
    extras = reader.text(*(word for word in _ON if " " not in word)) if known and not targets else ""
    on = "" if targets else reader.take(*_ON)
    targets = targets or _read_targets(reader, user)
    if not targets and (on or not known) and not reader.done:
        targets = (reader.character(),)
    known = known or reader.maybe(names)
    if not known:
        extras = reader.text("with", "using")
        known = (
            reader.one_of(names, "action")
            if reader.take("with", "using")
            else _only_attack(reader, user, names, targets)
        )
    return known, targets, read_extras(f"{extras} {reader.rest()}".strip())


def _only_attack(
    reader: TagReader, user: int, names: dict[KnownAction, str], targets: Sequence[int]
) -> KnownAction:
    attacks = [each for each in names if each.attacks(reader.scene, user)]
    own = [each for each in attacks if not each.shared] or attacks
    if len(own) == 1:
        return own[0]
    if own and targets:
        raise _SeveralAttacks([each.name for each in own[:4]])
    fixes = (f"[attack NAME with {typed(each.name)} as {reader.typed(user)}]" for each in own[:4])
    raise Refused("Say which attack." if own else f"{reader.table.name(user)} has no attack.", *fixes)


def _same_action(reader: TagReader, user: int, known: KnownAction) -> KnownAction:
    for each in actions_of(reader.scene, user):
        if fold(each.name) == fold(known.name):
            return each
    raise Refused(f"{reader.table.name(user)} has no action named {quoted(known.name)}.")


def _dealt_out(users: tuple[int, ...], targets: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    """Several who attack take the targets in turn."""
    if len(targets) > len(users):
        raise Refused(f"Each attacks one target, and {len(users)} can act, so there are too many targets.")
    return {user: (target,) for user, target in zip(users, cycle(targets))}


def _concentration(reader: TagReader, user: int, on: str) -> Condition:
    name = next(name for name, rule in preset_of(reader.table).conditions.items() if rule.kept_by)
    return Condition(name, label=reader.scene.store_text(on, both(reader.sender.audience, onlookers(user))))


def read_harm(reader: TagReader, actor: int, targets: tuple[int, ...], *, heals: bool) -> Command:
    """The rest of `[damage]` or `[heal]` in a game with a preset, which is read as an action's line."""
    scene, fight, roller = reader.scene, initiative_here(reader.scene), Roller.of(reader.scene, actor)
    saved = reader.maybe({roll: roll[0] for roll in roller.saved_rolls()})
    text, label = f"{saved[1] if saved else ''} {reader.rest()}".strip(), reader.label_text()
    if not text or text[0] in "+-":
        reader.refuse("an amount or dice, with no sign before it")
    line = f"heals {text}" if heals else _scaled(text)
    action = read_action(preset_of(reader.table), line, roller.open_values, ())
    for_a_sheet = action.attack is not None or action.concentration or action.ranged or action.quick
    if not action.harms or action.heals != heals or for_a_sheet:
        raise Refused(
            f"This needs an amount of {'healing' if heals else 'damage'}. Anything more is a sheet's action."
        )
    aim = Aim(scene, reader.cast(), fight.acting[0] if fight and fight.acting else 0)
    aim.add(0, action, ": ".join(filter(None, (saved[0] if saved else "", label))), targets, Extras(), {})
    step: Land = Land(tuple(aim.formulas), tuple(aim.strikes))
    from_sheet, comment = bool(saved or "@" in text), scene.store_text("" if aim.formulas else label)
    return UseAction(step, actor=actor * bool(aim.formulas), from_sheet=from_sheet, comment=comment)


def _scaled(text: str) -> str:
    """With no save, `8d6 fire half` is simply half."""
    if re.search(r"\b(?:sav(?:e|ing)|dc)", text, re.IGNORECASE):
        return text
    rest, scale = split_scale(text)
    if scale and "," in rest:
        raise Refused("Halve or double one amount in a tag, and give any other a tag of its own.")
    amount = re.sub(r"(?: +[^\W\d]{3,})+$", "", rest)
    return f"({amount}){scale}{rest.removeprefix(amount)}" if scale else text
