"""Generated campaigns: members pick from their offers at random, and the game's promises are checked."""

import random
import re

import msgspec

from events.game.codec import saved_state
from rules.refusal import Refused
from rules.table.conflicts.state import open_seals
from rules.table.decks.showing import shown_decks
from rules.table.items.showing import shown_holders, shown_pack
from rules.table.polls.showing import seen_polls, shown_poll
from rules.table.progress.component import shown_clocks
from rules.table.turns.overdue import deadlines
from rules.table.turns.state import clock_of
from tests.rules.buttons import answers_to, check_offer
from tests.rules.harness import ANN, BO, CY, GM, MEMBERS, OPEN_THREAD, PRIVATE_THREAD
from tests.rules.words import check_no_word_is_ignored

_COUNTING = ("[mob ", "[award ", "[take ", "[modify ")


class RandomDice:
    def __init__(self, chance):
        self.draw = lambda sides: chance.randint(1, sides)


def play_campaign(game, seed, steps=150, typed=None, openers=(), labels=None):
    """Plays on from `game`, which has its characters. The answer is the verbs that were accepted.

    `typed` has samples for the system's own typed questions. `openers` are tags, in which NAME is any
    character, of which the GM posts one whenever no conflict is going on. `labels` is given the game, an
    offer and its planned tag, and asserts whatever else the label promises. Each form of tag
    is also tried with a word added.
    """
    chance, typed = random.Random(seed), typed or {}
    dice, pending, verbs, worded = RandomDice(chance), [], set(), set()
    for step in range(steps):
        member, offer = _pick(game, chance)
        check_offer(game, member, offer, typed, labels)
        tag, thread = _answered(game, chance, offer, typed), offer.thread or OPEN_THREAD
        if openers and all(card.over for card in game.cards()) and chance.random() < 0.4:
            names = [f'"{game.texts[character.name][0]}"' for character in game.table.active()] or ["Nobody"]
            member, tag = (
                GM,
                re.sub("NAME", lambda _, names=names: chance.choice(names), chance.choice(openers)),
            )
            thread = PRIVATE_THREAD if chance.random() < 0.1 else OPEN_THREAD
        if tag.startswith(("[roll", "[spend", "[tick", "[give", "[item")) and chance.random() < 0.1:
            tag = f"[secret {tag[1:]}"
        if tag.count("[") == 1 and (offer.verb, len(offer.parameters)) not in worded:
            worded.add((offer.verb, len(offer.parameters)))
            check_no_word_is_ignored(game, member, tag, thread)
        first = len(game.lines)
        try:
            game.post(member, tag, thread=thread, pending=True)
        except Refused:
            continue
        verbs.add(re.match(r"\[(?:secret )?(\w+)", tag)[1])
        pending += [line for line in game.lines[first:] if line.pending]
        while pending and chance.random() < 0.85:
            late = pending.pop(chance.randrange(len(pending)))
            game.forfeit(late) if chance.random() < 0.03 else game.open(late, dice=dice)
        game.wait(chance.choice((60, 3600, 86_400)), dice)
        check_nothing_stalls(game)
        if step % 50 == 49:
            check_views(game, player := chance.choice((ANN, BO, CY)))
            whose = GM if step == 49 else player
            for each in game.offers(whose):
                check_offer(game, whose, each, typed, labels)
    game.open(*pending, dice=dice)
    _finish(game, chance, dice, typed)
    for member in MEMBERS:
        check_views(game, member)
    check_no_wording_is_stored(game)
    assert game.codec.state(saved_state(game.state)) == game.state
    return verbs


def check_views(game, member):
    """The member's audit passes, they hold just the partitions that they see, and are shown no more."""
    report, held = game.audit(member)
    assert member != GM or not report.undecidable
    seen = {
        name: own
        for name, values in game.table.partitions.items()
        if (own := {to: value for to, value in values.items() if game.sees(member, to)})
    }
    assert held.partitions == seen
    check_no_stranger_is_named(game, member)
    views = []
    for scene in (game.scene(member), game.scene(member, table=held)):
        sheets = [game.system.sheet(scene, character) for character in game.table.characters]
        offers = [
            (o.group, o.label, o.tag, o.owed, [ask.options for ask in o.asks])
            for o in game.system.offers(scene)
        ]
        polls = [shown_poll(scene, poll) for poll in seen_polls(scene)]
        cards = game.system.cards(scene)
        packs = [shown_pack(scene, holder) for holder in shown_holders(scene)]
        views.append((sheets, cards, offers, shown_clocks(scene), shown_decks(scene), polls, packs))
    for whole, folded in zip(*views, strict=True):
        assert whole == folded, [pair for pair in zip(whole, folded, strict=False) if pair[0] != pair[1]][:1]


def check_no_stranger_is_named(game, member):
    """Not even in a GM's tag as it was typed."""
    read = {id: text for id, (text, to) in game.texts.items() if game.sees(member, to)}
    cast = [(each.name, game.sees(member, each.known_to)) for each in game.table.characters.values()]
    known = " ".join(game.texts[name][0] for name, seen in cast if seen)
    for name in (name for name, seen in cast if not seen):
        stranger, others = game.texts[name][0], [text for id, text in read.items() if id != name]
        # A name may be part of another, or be used again once it is free.
        if stranger in known or stranger in others:
            continue
        # `[mob Goblin 2]` and `[award Goblin 2 tokens]` name the Goblin.
        counted = _COUNTING if stranger.rpartition(" ")[0] in others else ()
        naming = rf"\b{re.escape(stranger)}\b(?! \d)"
        assert not [t for t in read.values() if re.search(naming, t) and not t.startswith(counted)], stranger


def check_nothing_stalls(game):
    """Whoever is owed past a deadline is shown as overdue."""
    assert all(each.time > game.time for each in deadlines(game.table))
    overdue = {
        f.character for card in game.cards() for side in card.sides for f in side.fighters if f.overdue
    }
    for wait in game.system.waits(game.table):
        if (clock := clock_of(game.table, wait)) and clock.due <= game.time and wait.card:
            assert overdue >= set(wait.owed)


def check_no_wording_is_stored(game):
    """Every string in the log is an id, an audience, notation or a rule term, and none is a sentence."""

    def strings(value):
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list | tuple):
            for each in value.values() if isinstance(value, dict) else value:
                yield from strings(each)

    for text in strings(msgspec.to_builtins([parts for parts, *_ in game.logged])):
        mixed = re.search(r"\{\d+\}", text) and not re.fullmatch(r"\{\d+\}", text)
        assert not mixed, text
        assert not text.endswith("."), text
        assert "@" in text or len(re.findall("[A-Za-z]{3,}", text.split(":")[0])) <= 4, text


def _pick(game, chance):
    member = chance.choice((GM, GM, ANN, BO, CY))
    offers = game.offers(member)
    hurried = game.scene(member)
    hurried.owed_only = True
    assert [o.tag for o in game.system.offers(hurried) if o.owed] == [o.tag for o in offers if o.owed]
    if cast := sorted({offer.character for offer in offers} - {0}):
        narrow = game.scene(member)
        narrow.offers_for = one = cast[game.state.size % len(cast)]
        own = [o.tag for o in offers if o.character == one]
        assert [o.tag for o in game.system.offers(narrow) if o.character == one] == own
    owed = [offer for offer in offers if offer.owed and offer.verb != "flee"]
    if owed and chance.random() < 0.6:
        return member, chance.choice(owed)
    # By verb first, or the long lists of checks would crowd out all else. Retiring would empty the game.
    verb = chance.choice(
        sorted({offer.verb for offer in offers} - ({"retire"} if chance.random() < 0.9 else set()))
    )
    return member, chance.choice([offer for offer in offers if offer.verb == verb])


def _answered(game, chance, offer, typed):
    return offer.answered([chance.choice(answers_to(game, ask, typed)) for ask in offer.asks])


def _finish(game, chance, dice, typed):
    """Every conflict ends by what its people are owed. The GM steps in only where that goes on and on."""
    for _ in range(100):
        live = [card for card in game.cards() if not card.over]
        if not live:
            break
        owed = [
            (member, offer)
            for member in MEMBERS
            for offer in game.offers(member)
            if offer.owed and offer.thread
        ]
        if not owed and not any(side.fighters for card in live for side in card.sides):
            break
        assert owed, f"Nobody is owed anything, and the conflict goes on: {live}"
        member, offer = chance.choice(owed)
        try:
            game.post(member, _answered(game, chance, offer, typed), dice, thread=offer.thread)
        except Refused:
            assert offer.asks, offer.tag
    for card in game.cards():
        if not card.over:
            game.post(GM, f"[end #{card.id}: time to stop]")
    assert all(card.over for card in game.cards())
    assert not open_seals(game.table), "A conflict ended with its seal in place"
