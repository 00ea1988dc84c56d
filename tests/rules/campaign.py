"""Generated campaigns: members pick from their offers at random, and the game's promises are checked."""

import random
import re

import msgspec

from rules.refusal import Refused
from tests.rules.harness import ANN, BO, CY, GM, MEMBERS, OPEN_THREAD, PRIVATE_THREAD


class RandomDice:
    def __init__(self, chance):
        self.draw = lambda sides: chance.randint(1, sides)


def play_campaign(game, seed, steps=150, blanks=None, openers=()):
    """Plays on from `game`, which has its characters. The answer is the verbs that were accepted.

    `blanks` maps each capital word of the system's own blanks to the texts that may replace it. `openers` are
    tags, with such words, of which the GM posts one whenever no conflict is going on.
    """
    chance = random.Random(seed)
    dice, pending, verbs = RandomDice(chance), [], set()
    for step in range(steps):
        member, offer = _pick(game, chance)
        tag, ready, thread = offer.tag, not offer.blank, offer.thread or OPEN_THREAD
        if openers and all(card.over for card in game.cards()) and chance.random() < 0.4:
            member, tag, ready = GM, chance.choice(openers), False
            thread = PRIVATE_THREAD if chance.random() < 0.1 else OPEN_THREAD
        if not ready:
            tag = _filled(game, chance, tag, blanks or {})
        if tag.startswith(("[roll", "[spend")) and chance.random() < 0.1:
            tag = f"[secret {tag[1:]}"
        try:
            line = game.post(member, tag, thread=thread, pending=True)
        except Refused as refusal:
            if ready:
                raise AssertionError(f"Seed {seed}: {MEMBERS[member]} was offered {tag}") from refusal
            continue
        assert not (offer.button and tag == offer.tag and line.move.rolls), f"{tag} is a button, and rolls"
        verbs.add(re.match(r"\[(?:secret )?(\w+)", tag)[1])
        pending += [line] if line.pending else []
        while pending and chance.random() < 0.85:
            late = pending.pop(chance.randrange(len(pending)))
            game.forfeit(late) if chance.random() < 0.03 else game.open(late, dice=dice)
        game.wait(chance.choice((60, 3600, 86_400)), dice)
        assert all(held >= 0 for holder in game.state.resources.values() for held in holder.values()), tag
        if step % 10 == 0:
            check_views(game, chance.choice((ANN, BO, CY)))
    game.open(*pending, dice=dice)
    for member in (ANN, BO, CY):
        check_views(game, member)
    _finish(game, chance, dice, blanks or {})
    assert game.folded() == game.state
    assert msgspec.json.decode(msgspec.json.encode(game.state), type=type(game.state)) == game.state
    return verbs


def check_views(game, member):
    """What a player is shown owes nothing to facts that they may not see."""
    views = []
    for scene in (game.scene(member), game.scene(member, state=game.folded(member))):
        sheets = [game.system.sheet(scene, character) for character in game.state.characters]
        views.append((sheets, list(game.system.cards(scene)), list(game.system.offers(scene))))
    for whole, folded in zip(*views, strict=True):
        assert whole == folded, [pair for pair in zip(whole, folded, strict=False) if pair[0] != pair[1]][:1]


def _pick(game, chance):
    member = chance.choice((GM, GM, ANN, BO, CY))
    offers = game.offers(member)
    hurried = game.scene(member)
    hurried.owed_only = True
    assert [o for o in game.system.offers(hurried) if o.owed] == [o for o in offers if o.owed]
    owed = [offer for offer in offers if offer.owed and not offer.tag.startswith("[flee")]
    if owed and chance.random() < 0.6:
        return member, chance.choice(owed)
    # By verb first, or the long lists of checks would crowd out all else. Retiring would empty the game.
    verbs = sorted(
        {offer.tag.split()[0] for offer in offers} - ({"[retire"} if chance.random() < 0.9 else set())
    )
    verb = chance.choice(verbs)
    return member, chance.choice([offer for offer in offers if offer.tag.split()[0] == verb])


def _filled(game, chance, tag, blanks):
    names = [f'"{game.words[character.name][0]}"' for character in game.state.active()] or ["Nobody"]
    fresh = f"Name {len(game.lines)}"
    texts = {
        "NAME": [fresh] if tag.startswith("[rename") else names,
        "TITLE": [fresh],
        "MEMBER": list(MEMBERS.values()),
        "NUMBER": ["1", "2", "-1"] if tag.startswith(("[correct", "[modify")) else ["1", "2"],
        "ROLL": [str(max(1, game.numbers - back)) for back in range(4)],
        "DICE": ["1d20+2", "3d6"],
        "ACTION": ["flee"],
        "WHAT HAPPENS": ["they yield"],
        "WHY": ["a reason"],
    } | blanks
    words = "|".join(sorted(map(re.escape, texts), key=len, reverse=True))
    return re.sub(rf"\b({words})\b", lambda found: chance.choice(texts[found[0]]), tag)


def _finish(game, chance, dice, blanks):
    """Every conflict ends by what its people are owed. The GM steps in only where that goes on and on."""
    for _ in range(200):
        live = [conflict for conflict in game.state.conflicts.values() if not conflict.over]
        if not live:
            break
        owed = [(member, offer) for member in MEMBERS for offer in game.offers(member) if offer.owed]
        # A player who can't read a conflict's thread is owed nothing there, and the GM rolls for them.
        absent = [
            (GM, o) for o in game.offers(GM) if o.thread == PRIVATE_THREAD and o.character in live[0].awaited
        ]
        absent += [(GM, o) for o in game.offers(GM) if o.thread == PRIVATE_THREAD and "[confirm" in o.tag]
        if not any(offer.thread for _, offer in owed + absent):
            raise AssertionError(f"Nobody is owed anything, and the conflict goes on: {game.cards()}")
        member, offer = chance.choice([pair for pair in owed + absent if pair[1].thread])
        try:
            game.post(member, _filled(game, chance, offer.tag, blanks), dice, thread=offer.thread)
        except Refused:
            assert offer.blank, offer.tag
    for conflict in game.state.conflicts.values():
        if not conflict.over:
            game.post(GM, f"[end #{conflict.id}: time to stop]")
    assert all(conflict.over for conflict in game.state.conflicts.values())
    assert not game.state.seals, "A conflict ended with its seal in place"
