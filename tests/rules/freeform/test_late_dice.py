"""However late a post's dice fall, the counters end as if they had fallen at once."""

import random

import pytest

from rules.table.resources.balance import MOST_CHANGES
from tests.rules.freeform.cast import edit, seeds, table
from tests.rules.harness import ANN, BO, GM


def hold(game, member, text):
    first = len(game.lines)
    game.post(member, text, pending=True)
    return [line for line in game.lines[first:] if line.pending]


def hp(game):
    return game.values("Mara")["HP"]


@pytest.mark.parametrize(
    ("held", "meanwhile", "left"),
    [
        ("[heal me 1d8]", "[damage Mara 10]", 14),
        ("[roll 1d8] [heal me 5]", "[damage Mara 10]", 14),
        ("[roll 1d8] [rest]", "[damage Mara 10]", 14),
        ("[roll 1d8] [spend HP 3] [rest]", "[take Mara HP 3: a toll]", 21),
        ("[set HP to 1d8+16]", "[damage Mara 10]", 12),
        ("[damage me 1d8]", "[heal Mara 4]", 22),
        ("[damage me 1d8]", "[rest Mara]", 24),
    ],
)
def test_what_was_declared_first_counts_first(held, meanwhile, left):
    game = table()
    lines = hold(game, ANN, held)
    game.post(GM, meanwhile)
    game.open(*lines, dice=[6])
    assert hp(game) == left


def test_the_ledger_says_that_a_late_heal_counted_from_its_declaration():
    game = table()
    (heal,) = hold(game, ANN, "[heal me 1d8]")
    game.post(GM, "[damage Mara 10]")
    game.open(heal, dice=[6])
    assert heal.entries == ["Mara: HP still 14 (healing, roll 1). It counts from when it was posted."]


def test_a_late_heal_stops_at_the_maximum_of_its_time():
    game = table()
    heal = hold(game, ANN, "[heal me 1d8]")
    game.post(GM, "[damage Mara 10]")
    edit(game, GM, "Mara", HP=30)
    game.open(*heal, dice=[6])
    assert hp(game) == 20


def test_a_late_roll_can_be_corrected_and_voided_in_its_place():
    game = table()
    blow = hold(game, ANN, "[damage me 1d8]")
    game.post(GM, "[heal Mara 4]")
    game.open(*blow, dice=[6])
    game.post(GM, "[correct #1 +3: poison]")
    assert hp(game) == 19
    game.post(GM, "[void #1: a dream]")
    assert hp(game) == 24


def test_a_roll_held_past_what_the_ledger_remembers_is_left_to_the_gm():
    game = table()
    (heal,) = hold(game, ANN, "[heal me 1d8]")
    for _ in range(MOST_CHANGES // 2 + 1):
        game.post(GM, "[heal Mara 1] [damage Mara 1]")
    game.open(heal, dice=[6])
    assert hp(game) == 23
    assert "changed too often" in heal.entries[0]


def random_post(rng):
    """Its tags, its dice, and what each tag does to HP, in the order that counts: fixed costs come first."""
    tags, dice, costs, effects = [], [], [], []
    for _ in range(rng.randint(1, 3)):
        way = rng.choice(["damage", "heal", "damage", "heal", "rest", "roll", "take"])
        amount = rng.randint(1, 12)
        rolled = way == "roll" or (way in ("damage", "heal") and rng.random() < 0.6)
        forms = {"rest": "[rest Mara]", "roll": "[roll 1d12]", "take": "[take Mara HP 1: a toll]"}
        tags.append(forms.get(way, f"[{way} Mara {'1d12' if rolled else amount}]"))
        dice += [amount] * rolled
        change = {"damage": -amount, "heal": amount, "rest": 999, "roll": 0, "take": -1}[way]
        (costs if way == "take" or not dice else effects).append(change)
    return " ".join(tags), dice, costs + effects


@seeds(12, 300)
def test_any_order_of_opening_gives_what_a_plain_count_does(seed):
    rng, game, expected, waiting = random.Random(seed), table(), 500, []
    edit(game, GM, "Mara", HP=expected)
    for _ in range(25):
        text, dice, changes = random_post(rng)
        member = GM if "[take" in text or "[rest" in text else rng.choice([GM, ANN, BO])
        waiting.append((hold(game, member, text), dice))
        for change in changes:
            expected = min(500, expected + change)
        while waiting and rng.random() < 0.4:
            lines, dice = waiting.pop(rng.randrange(len(waiting)))
            game.open(*lines, dice=dice)
    for lines, dice in rng.sample(waiting, len(waiting)):
        game.open(*lines, dice=dice)
    assert hp(game) == expected
    assert game.audit()[0].undecidable == 0
    game.audit(BO)
