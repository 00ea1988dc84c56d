"""Holds offers to their word: each, with any of its choices, is accepted and does what its label says."""

import random
import re
from itertools import islice, product

from rules.refusal import Refused
from tests.rules.harness import MEMBERS, OPEN_THREAD

TYPED = {
    "NUMBER": ["1", "2", "3"],
    "LIMIT": ["0"],
    "DICE": ["1d20+2"],
    "WHAT HAPPENS": ["they yield"],
    "SQUARE": ["B2", "C4", "E1"],
    "SQUARES": ["A1-C3", "B2, E1", "all"],
    "CHOICES": ["Left, Right", "Rest, Go on, Turn back", "Ale; Bread, with salt; 3 eggs"],
    "THINGS": ["3 torches", "20 gold, a rope"],
    "WHY": ["a reason"],
}


def answers_to(game, ask, typed):
    """Every answer to try. `typed` has samples for the system's own questions, by their word."""
    if ask.word == "ROLL":
        return [[str(max(1, game.numbers - back))] for back in range(4)]
    fresh = [f"Name {len(game.lines)}"]
    given = ask.options or ([] if ask.choices else (TYPED | typed).get(ask.word, fresh))
    return [*([[]] if ask.optional else []), *([each] for each in given)]


def check_offer(game, member, offer, typed, labels=None):
    """A choice must be accepted with some answers to the other questions, and must do what no other does.

    What is typed may be refused.
    """
    asks = offer.asks
    answers = [answers_to(game, ask, typed) for ask in asks]
    assert all(answers), f"{offer.tag} asks a question that has no answer"
    if any(ask.word == "ROLL" for ask in asks):
        return  # Whether a roll can be ruled on depends on the roll, whose number is typed.
    chosen = [(at, one) for at, ask in enumerate(asks) if ask.choices for one in answers[at]]
    done = {}
    for at, one in chosen or [(-1, None)]:
        given, line = _accepted(game, member, offer, [[one] if n == at else a for n, a in enumerate(answers)])
        _check_label(game, offer, line, labels)
        if one:
            others = [each for n, each in enumerate(given) if n != at]
            effect = repr((at, others, line.declared.move.command, line.says, *line.entries))
            assert done.setdefault(effect, one) == one, f"{offer.tag}: {done[effect]} and {one} do the same"


def _accepted(game, member, offer, answers):
    """The first answers that the rules accept, and their planned tag."""
    refusal = None
    for given in islice(_diagonally(answers), 60):
        try:
            planner = game.plan(member, tag := offer.answered(given), thread=offer.thread or OPEN_THREAD)
        except Refused as refused:
            refusal = refusal or f"{tag}: {refused}"
        else:
            return given, planner.lines[0]
    raise AssertionError(f"{MEMBERS[member]} was offered {offer.label!r}. {refusal}")


def _diagonally(answers):
    """Every combination, starting with those in which the questions get different answers."""
    for shift in range(3):
        yield [each[(shift + at) % len(each)] for at, each in enumerate(answers)]
    chance = random.Random(0)
    for _ in range(20):
        yield [chance.choice(each) for each in answers]
    yield from product(*answers)


def _check_label(game, offer, line, labels):
    move, told = line.declared.move, f"{line.says} {' '.join(line.entries)}"
    assert not (offer.button and move.rolls), f"{offer.tag} is a button, and rolls"
    assert not (offer.actor and move.actor) or offer.character in (0, move.actor), offer.tag
    names = {game.texts[character.name][0]: character.id for character in game.table.characters.values()}
    for name in re.findall("|".join(sorted(map(re.escape, names), key=len, reverse=True)), offer.label):
        assert names[name] == offer.character or name in told, f"{offer.label!r} reads as {told!r}"
    if labels:
        labels(game, offer, line)
