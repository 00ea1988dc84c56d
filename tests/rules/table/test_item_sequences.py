"""Generated gifts, open and secret, against a model in which things are only ever moved."""

import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest

from rules.refusal import Refused
from tests.rules.harness import ANN, BO, CY, GM, OPEN_THREAD, PRIVATE_THREAD
from tests.rules.table.test_items import all_seen, audit, pack, party

PLAYERS = {"Mara": ANN, "Tobin": BO, "Goblin": GM}
SPELLINGS = {"gold": ("gp", "Gold Pieces"), "torch": ("Torch", "torches"), "ruby": ("ruby", "RUBIES")}


def truth(game, holder, member=GM):
    kinds = {spelt.lower(): kind for kind, all in SPELLINGS.items() for spelt in (kind, *all)}
    return +Counter({kinds[name.lower()]: count for name, count in pack(game, holder, member).items()})


def step(chance):
    """Who posts what, out of which pack and into which. The stash is "", and None is nowhere."""
    giver, taker = (chance.choice([*PLAYERS, "Mara", "", None, None]) for _ in range(2))
    kind, count = chance.choice([*SPELLINGS]), chance.randint(1, 4)
    member = chance.choice((GM, PLAYERS.get(giver, ANN), PLAYERS.get(giver, BO), ANN))
    thing = f"{count} {chance.choice(SPELLINGS[kind])}"
    if giver is None:
        taker = taker or ""
        tag = f"item add {thing} to {taker or 'stash'}"
    elif taker is None:
        tag = f"item {chance.choice(('use', 'drop'))} {thing} from {giver or 'stash'}"
    else:
        tag = f"give {thing} from {giver or 'stash'} to {taker or 'stash'}"
    return member, tag, giver, taker, kind, count


@pytest.mark.parametrize("seed", range(3))
def test_things_are_conserved_and_secrets_kept(seed):
    chance, game, model = random.Random(seed), party(), defaultdict(Counter)
    game.post(GM, "[roll 1d6 as Goblin]", [3])
    done = Counter()
    for _ in range(400):
        member, tag, giver, taker, kind, count = step(chance)
        secret = member != BO and chance.random() < 0.4
        own = taker if giver is None else giver
        allowed = (
            giver != taker
            and (member == GM or PLAYERS.get(own) == member or giver == "")
            and (giver is None or model[giver][kind] >= count)
            and not (
                secret and (taker in ("", "Tobin") or giver == "" or (giver == "Tobin" and member != GM))
            )
        )
        before = all_seen(game, CY) if secret else None
        try:
            game.post(member, f"[{tag}]", thread=PRIVATE_THREAD if secret else OPEN_THREAD)
        except Refused:
            assert not allowed, tag
            continue
        assert allowed, tag
        assert not secret or all_seen(game, CY) == before
        model[giver][kind] -= count
        model[taker][kind] += count
        done[secret] += 1
        for holder in (*PLAYERS, ""):
            assert truth(game, holder) == +model[holder], tag
        if pack(game, "Mara") != pack(game, "Mara", CY) and chance.random() < 0.1:
            for kind in SPELLINGS:
                with suppress(Refused):
                    game.post(ANN, f"[item show {kind}]")
            assert truth(game, "Mara", CY) == truth(game, "Mara") == +model["Mara"]
    assert min(done[True], done[False]) > 5
    audit(game)
