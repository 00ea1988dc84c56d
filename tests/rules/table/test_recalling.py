"""The state forgets an amended roll once it is closed, and a ruling finds it again in the log."""

import random
from types import SimpleNamespace

import pytest

from events.game.codec import saved_table
from rules.refusal import Refused
from rules.table.rolls import facts
from rules.table.rolls.attempt import NEARBY, REVISED
from tests.rules.fursona.cast import hits, table
from tests.rules.harness import ANN, BO, GM

CLIMB, POWER = "[roll Athletics + Physical]", "[spend Old Flame power]"
SESSION = "[session end] [session start] [award everyone 9 tokens] [award GM 9 tokens]"
PLAY = [
    *[(ANN, CLIMB), (ANN, POWER), (ANN, "[spend Executive Suite power]"), (ANN, "[attack]")] * 2,
    (ANN, "[secret roll Stealth + Physical]"),
    (ANN, "[secret spend Old Flame power]"),
    (ANN, "[roll Athletics + Physical vs obstruction]"),
    (BO, "[attack]"),
    (BO, "[roll Observe + Mental]"),
    (BO, "[spend Marked for Greatness power]"),
    (BO, "[spend Lighter than Air obstruct Mara: catching me]"),
    (GM, "[spend Clumsy power]"),
    (GM, "[conflict Athletics + Physical: Mara vs Tobin]"),
    (GM, "[end: enough]"),
    (GM, SESSION),
    *[(GM, "[void #{}: no]"), (GM, "[correct #{} +1: slip]")] * 2,
]


def dice_of(chance):
    return SimpleNamespace(draw=lambda sides: chance.randint(1, sides))


def played(seed):
    """Some dice fall late, out of order or never. At the end, the GM rules on every roll."""
    game, chance, refused = table(), random.Random(seed), []

    def post(member, text, pending=False):
        try:
            game.post(member, text, dice_of(chance), pending=pending)
        except Refused as refusal:
            refused.append(str(refusal))

    post(GM, SESSION)
    for _ in range(90):
        member, text = chance.choice(PLAY)
        post(member, text.format(chance.randint(1, game.numbers + 1)), pending=chance.random() < 0.3)
        for line in [line for line in game.lines if line.pending and chance.random() < 0.4]:
            game.forfeit(line) if chance.random() < 0.1 else game.open(line, dice=dice_of(chance))
    for number in chance.sample(range(1, game.numbers + 1), game.numbers):
        post(GM, f"[correct #{number} +1: slip]" if chance.random() < 0.4 else f"[void #{number}: no]")
    for member in (GM, ANN, BO):
        game.audit(member)
    return game.history(), refused


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.long) for n in range(6, 60))]
)
def test_rulings_come_out_as_if_the_state_had_kept_every_amended_roll(seed, monkeypatch):
    recalling = played(seed)
    monkeypatch.setattr(facts, "NEARBY", 0)
    assert recalling == played(seed)


@pytest.mark.parametrize("between", [0, NEARBY - 1, NEARBY])
def test_a_closed_roll_keeps_its_amendment_however_late_that_came(between):
    game = table()
    game.post(ANN, CLIMB, hits(1, 5))
    for _ in range(between):
        game.post(BO, "[roll 1d4]", [1])
    game.post(ANN, POWER, hits(2, 2))
    game.post(ANN, CLIMB, hits(0, 5))
    assert bool(REVISED.held(game.table)) == (between == NEARBY)
    assert "roll 1 is 3 successes" in game.post(GM, "[correct #1 vs 2: steep]").entries[-1]
    assert "roll 1 is 1 success " in str(game.post(GM, f"[void #{between + 2}: no]").entries)


def test_an_amended_roll_that_faced_an_obstruction_still_follows_it_once_closed():
    game = table()
    game.post(BO, "[spend Lighter than Air obstruct Mara: catching me]", hits(3, 3))
    game.post(ANN, "[roll Athletics + Physical vs obstruction]", hits(1, 5))
    game.post(ANN, POWER, hits(1, 2))
    game.post(ANN, CLIMB, hits(0, 5))
    assert "Corrected to need 1, Mara's roll 2" in str(game.post(GM, "[void #1: no]").entries)


def test_the_state_is_no_larger_after_many_sessions_of_amended_rolls_and_fights():
    game, dice, sizes = table(), dice_of(random.Random(0)), []
    for _ in range(40):
        for text in (CLIMB, POWER, "[secret roll Stealth + Physical]", POWER):
            game.post(ANN, text, dice)
        game.post(GM, "[award Mara 2 tokens] [conflict Athletics + Physical: Mara vs Tobin]")
        game.post(ANN, f"[parry] {POWER}", dice)
        game.post(BO, "[parry]", dice)
        game.post(GM, f"[end: enough] {SESSION}")
        sizes.append(len(saved_table(game.table)))
    assert max(sizes[20:]) < 1.05 * max(sizes[:10])
