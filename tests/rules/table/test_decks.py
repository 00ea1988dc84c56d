"""Decks: what each tag does, and that no hidden card shows."""

import random
from collections import Counter
from itertools import product

import msgspec
import pytest

from events.log.parts import Facts
from rules.refusal import Refused
from rules.registry import SYSTEMS
from rules.table.decks.deck import held_decks, known_hands, without
from rules.table.decks.making import make_deck
from rules.table.decks.pasting import read_cards
from rules.table.decks.showing import shown_decks
from tests.rules.buttons import check_offer
from tests.rules.campaign import RandomDice, check_no_wording_is_stored, check_views
from tests.rules.harness import ANN, BO, CY, GM, MEMBERS, PRIVATE_THREAD, Game
from tests.rules.pages import examples, run_example


def seated(deck="[deck Poker with playing cards]"):
    game = Game("freeform")
    game.character(ANN, "Mara", {})
    game.character(BO, "Tobin", {})
    if deck:
        game.post(GM, deck)
    return game


def shown(game, member=GM):
    return shown_decks(game.scene(member))[-1]


def names(cards):
    return [card.name for card in cards]


def hands(game, member=GM):
    return {hand.name: names(hand.cards) if hand.cards else hand.size for hand in shown(game, member).hands}


def all_seen_by(game, member):
    parts = [part for parts, *_ in game.logged for part in parts if game.sees(member, part.to)]
    texts = {id: text for id, (text, to) in game.texts.items() if game.sees(member, to)}
    offers = [(offer.tag, [ask.options for ask in offer.asks]) for offer in game.offers(member)]
    return msgspec.json.encode(parts), texts, offers, game.history(member), shown(game, member)


@pytest.mark.parametrize("example", examples("cards.md"))
def test_the_manuals_examples(example):
    run_example(seated(""), example)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("pack", "size", "last"),
    [("jokers", 54, "Black Joker"), ("tarot", 78, "King of Pentacles"), ("major arcana", 22, "The World")],
)
def test_every_system_has_every_pack(system, pack, size, last):
    game = Game(system)
    line = game.post(GM, f"[deck {pack}] [draw to hand]", [size])
    game.post(GM, f"[play {last}]")
    assert (line.roll.formula, names(shown(game).face_up)) == (f"1d{size}", [last])


@pytest.mark.parametrize(
    "tag",
    [
        "[draw 2 to hand]",
        "[draw two cards into my hand]",
        "[draw 2 face down]",
        "[secret draw 2]",
        "[draw 2 from the deck to me]",
        "[draw 2 Poker to Mara's hand]",
        "[deal 2 from poker to Mara]",
    ],
)
def test_ways_to_draw_to_a_hand(tag):
    game = seated()
    game.post(ANN, tag, [38, 49])
    assert (hands(game, ANN), hands(game, BO)) == (
        {"Mara": ["Queen of Hearts", "Ten of Spades"]},
        {"Mara": 2},
    )


def test_a_draw_in_a_private_thread_is_face_down_unless_the_deck_is_as_private():
    game = seated()
    game.post(ANN, "[draw]", [1], thread=PRIVATE_THREAD)
    assert hands(game, BO) == {"Mara": 1}
    game.post(GM, "[deck tarot] [draw]", [1], thread=PRIVATE_THREAD)
    assert (names(shown(game, ANN).face_up), shown(game, BO).name) == (["The Fool"], "Poker")


@pytest.mark.parametrize(
    "cards",
    ["Queen of Hearts and Ace of Spades", "QH AS", "q♥️, A♠", "the queen of hearts & the A of spades", "hand"],
)
def test_ways_to_name_cards(cards):
    game = seated()
    game.post(ANN, "[draw 2 to hand]", [38, 40])
    game.post(ANN, f"[play {cards}]")
    assert names(shown(game, BO).face_up) == ["Queen of Hearts", "Ace of Spades"]


@pytest.mark.parametrize(
    ("member", "tag", "refusal"),
    [
        (ANN, "[deck tarot]", "Only a GM"),
        (ANN, "[deal 1 to Tobin]", "You don't play Tobin"),
        (BO, "[play AC as Mara]", "You don't play Mara"),
        (CY, "[draw to hand]", "A hand belongs to a character"),
        (ANN, "[draw 0]", "at least one"),
        (ANN, "[draw swords]", "needs a number of cards"),
        (ANN, "[blind draw]", "Only a plain roll"),
        (ANN, "[play Queen of Harts]", "Did you mean “Queen of Hearts”"),
        (ANN, "[play AC, AC]", "isn't in Mara's hand"),
        (ANN, "[pass AC]", "“to” and whoever gets"),
        (ANN, "[pass AC to Mara]", "someone else"),
        (ANN, "[discard table]", "no card on the table"),
        (BO, "[discard hand]", "no card in that hand"),
        (ANN, "[secret play AC]", "can't be secret or whispered"),
        (ANN, "[secret draw to the table]", "can't be secret or whispered"),
        (ANN, "[draw] [shuffle]", "Put this tag before the draw"),
        (BO, "[shuffle all]", "Only a GM"),
        (GM, "[deal 1 to Mara face up]", "A hand is hidden"),
        (GM, "[deal 1 face up to Mara]", "A hand is hidden"),
        (GM, "[deal 5]", "Say who gets"),
        (GM, "[deck Poker with tarot]", "already a deck"),
        (GM, "[deck Fate]", "Say which pack"),
        (GM, "[deck Fate: 301x Doom]", "1 to 300 cards"),
        (GM, "[deck Fate: Doom: soon; Doom: late]", "Lines 1 and 2 are different cards"),
    ],
)
def test_refusals(member, tag, refusal):
    game = seated()
    game.post(ANN, "[draw to hand]", [1])
    assert refusal in game.refused(member, tag)


def test_a_bare_pass_still_lets_a_roll_stand():
    game = Game("fursona")
    game.character(ANN, "Mara", {})
    game.post(GM, "[deck tarot]")
    game.post(ANN, "[roll 2d6]", [1, 4])
    assert game.post(ANN, "[pass as Mara]").entries == ["Mara lets the roll stand."]


def test_a_card_finds_its_deck_and_a_draw_has_to_be_told():
    game = seated("[deck Red with playing cards] [deck Blue with playing cards]")
    assert "Try [draw 2 from Red] or [draw 2 from Blue]" in game.refused(ANN, "[draw 2]")
    game.post(ANN, "[draw from Blue to hand]", [1])
    game.post(ANN, "[play AC]")
    assert (shown(game).name, names(shown(game).face_up)) == ("Blue", ["Ace of Clubs"])


@pytest.mark.parametrize(
    "pasted",
    [
        "Crow: bad news\nStorm\nStorm\nstorm",
        "\ufeff- Crow: bad news\r\n\r\n- 3x Storm\r\n",
        "1. Crow: bad news\n2. Storm ×3",
        "Card\tText\tCopies\nCrow\tbad news\t1\nStorm\t\t3\nCalm\t\t0",
        "1\tCrow\tbad news\n3\tStorm",
        "\tCrow\t\tbad news\n\tStorm\t3\t",
        "1\tCrow\tbad news\n2\tStorm\n3\tStorm\n4\tStorm",
        'Qty;Name;Effect\n1;Crow;"bad news"\n3;Storm;',
        "Crow,bad news,1\nStorm,,3",
        "| Card | Count | Text |\n|---|---|---|\n| **Crow** | 1 | bad news |\n| Storm | x3 | |",
    ],
)
def test_a_pasted_list_of_cards(pasted):
    game = seated("")
    game.give(GM, lambda scene: make_deck(scene, "Omens", "own", pasted, "table"))
    game.post(ANN, "[draw 4]", [1, 2, 3, 4])
    assert [(c.name, c.text) for c in shown(game).face_up] == [("Crow", "bad news"), *[("Storm", "")] * 3]


def test_only_a_column_of_copies_gives_copies():
    assert read_cards("Card\tValue\nAce\t11") == {("Ace", "11"): 1}
    assert read_cards("Run, you fools\n7") == {("Run, you fools", ""): 1, ("7", ""): 1}
    for pasted, why in (("Ace\t11\t4", "More than one column"), ("Card,Qty\nAce,few", "Line 2 has “few”")):
        with pytest.raises(Refused, match=why):
            read_cards(pasted)


def test_cards_go_only_to_players_who_can_see_their_deck():
    game = seated("")
    game.post(GM, "[deck tarot] [deal 1 to everyone]", [1], thread=PRIVATE_THREAD)
    assert hands(game) == {"Mara": ["The Fool"]}
    assert [ask.options for o in game.offers(ANN) if o.verb == "pass" for ask in o.asks][-1] == ("GM",)
    for member, tag in ((GM, "[deal 1 to Mara and Tobin]"), (ANN, "[pass Fool to Tobin]")):
        assert "Tobin's player can't see “Tarot”" in game.refused(member, tag, thread=PRIVATE_THREAD)
    assert "Mara's player can't see" in game.refused(GM, "[secret deck jokers] [deal 1 from Jokers to all]")


def test_what_one_player_is_given_doesnt_depend_on_the_others_hidden_cards():
    """In the second game, Tobin's draws run into Mara's cards."""
    views = []
    for hers, again in (([1, 2, 3], []), ([20, 30, 40], [30, 20])):
        game = seated()
        game.post(ANN, "[draw 3 to hand]", hers)
        held = hands(game)["Mara"]
        game.post(BO, "[draw to hand]", [*again, 50])
        game.post(ANN, f"[discard {held[0]}: no use]")
        game.post(ANN, f"[pass {held[1]} to GM]")
        game.post(BO, "[draw]", [*again, 51])
        refusals = [
            game.refused(BO, f"[{verb} {card}]") for verb in ("play", "discard") for card in ("3C", "AS")
        ]
        game.post(BO, "[shuffle]")
        views.append((all_seen_by(game, BO), refusals))
        check_views(game, BO)
    assert views[0] == views[1]


def test_dice_are_open_just_while_they_can_give_nothing_away():
    game = seated()

    def readers(member, tag, dice):
        audience = game.post(member, tag, dice).declared.dice_audience
        return [each for each in (ANN, BO) if game.sees(each, audience)]

    assert readers(BO, "[draw]", [1]) == [ANN, BO]
    assert readers(ANN, "[draw to hand]", [1]) == readers(ANN, "[draw to hand]", [2]) == [ANN]
    assert readers(BO, "[draw to hand]", [3]) == readers(ANN, "[draw]", [4]) == []
    game.post(GM, "[shuffle all]")
    assert readers(BO, "[draw]", [1]) == [ANN, BO]


def test_each_card_that_remains_has_one_face_and_the_rest_are_thrown_again():
    drawn = Counter()
    for face in range(1, 6):
        game = seated("[deck Omens: Crow; 3x Storm; Sun]")
        game.post(ANN, "[draw 2 to hand]", [2, 5])
        faces = iter((face, 1))
        line = game.post(
            BO, "[draw]", type("Dice", (), {"draw": lambda _, sides, faces=faces: next(faces)})()
        )
        drawn[names(shown(game).face_up)[0] if len(line.roll.faces) == 1 else "again"] += 1
    assert drawn == {"Crow": 1, "Storm": 2, "again": 2}


def test_draws_that_wait_take_no_card_twice_and_keep_their_share():
    game = seated("[deck Omens: Crow; Storm; Sun]")
    first, second = game.post(ANN, "[draw 2]", pending=True), game.post(BO, "[draw]", pending=True)
    assert "has 0 cards left" in game.refused(CY, "[draw]")
    assert "Roll 1 draws from “Omens”, and is waiting" in game.refused(GM, "[shuffle]")
    game.open(second, dice=[2])
    game.open(first, dice=[2, 3, 1])
    assert names(shown(game).face_up) == ["Storm", "Sun", "Crow"]


def test_no_card_is_hidden_while_open_dice_could_still_run_into_it():
    game = seated()
    waiting = game.post(ANN, "[draw]", pending=True)
    assert "is waiting for its dice" in game.refused(BO, "[draw to hand]")
    game.open(waiting, dice=[1])
    game.post(GM, "[draw] [deal 1 to Mara]", [1, 2])
    sealed = game.post(BO, "[draw to hand]", pending=True)
    game.post(ANN, "[draw to hand]", [3])
    game.open(sealed, dice=[3, 4])
    assert hands(game) == {"Mara": ["Three of Clubs", "Five of Clubs"], "Tobin": ["Six of Clubs"]}


def test_a_void_takes_back_only_cards_that_are_untouched():
    game = seated()
    game.post(GM, "[deal 1 to everyone]", [1, 2])
    game.post(ANN, "[draw 2 to hand]", [3, 4])
    game.post(BO, "[draw]", [5])
    assert "“Poker” gets back the 2 cards of roll 2." in game.post(GM, "[void 2: out of turn]").entries
    game.post(GM, "[void 3: the same] [void 1: too late]")
    assert (hands(game), shown(game).left) == ({"Mara": ["Ace of Clubs"], "Tobin": ["Two of Clubs"]}, 50)
    for member in MEMBERS:
        check_views(game, member)


def test_a_draw_whose_dice_never_count_frees_its_cards():
    game = seated("[deck Omens: Crow]")
    game.forfeit(game.post(ANN, "[draw]", pending=True))
    late = game.post(ANN, "[draw]", pending=True)
    game.post(GM, "[void 2: stuck]")
    game.post(BO, "[draw to hand]", [1])
    game.open(late, dice=[1])
    assert (bool(late.lapsed), shown(game).face_up, hands(game)) == (True, [], {"Tobin": ["Crow"]})


@pytest.mark.parametrize(("held", "fits"), [(0, False), (1, False), (5, True)])
def test_a_players_audit_notices_a_card_that_it_knows_to_be_elsewhere(held, fits):
    game = seated()
    game.post(GM, "[deal 1 to everyone] [draw]", [3, 1, 2])
    before = game.audit(BO)[1]
    game.post(ANN, "[play 3C]")
    part = next(part for part in game.logged[-1][0] if isinstance(part, Facts))
    assert msgspec.structs.replace(part.facts[0], cards=(held,)).fits(before, part.to) == fits


@pytest.mark.parametrize(
    ("seed", "deck"), [*product(range(2), ["[deck major arcana]", "[deck O: 4x A; 3x B; C]"])]
)
def test_random_play_keeps_every_card_in_one_place(seed, deck):
    game, chance, pending = seated(deck), random.Random(seed), []
    for _ in range(120):
        member = chance.choice((GM, ANN, BO))
        offers = [o for o in game.offers(member) if o.group.startswith("Cards:") and o.verb != "deck"]
        tag = f"[void {game.numbers}: no]" if chance.random() < 0.2 else "[shuffle all]"
        if offers and chance.random() < 0.9:
            check_offer(game, member, offer := chance.choice(offers), {})
            tag = offer.answered([[chance.choice(ask.options or "12")] for ask in offer.asks])
        try:
            pending += [line for line in [game.post(member, tag, pending=True)] if line.pending]
        except Refused:
            continue
        while pending and chance.random() < 0.6:
            game.open(pending.pop(chance.randrange(len(pending))), dice=RandomDice(chance))
        (now,) = held_decks(game.table)
        known = known_hands(game.table, now)
        hidden = tuple(card for hand in known for card in hand.held + hand.spent)
        assert (without(hidden, now.unseen), len(now.unseen) - len(hidden)) == ((), now.left)
        assert {h.holder: (len(h.held), len(h.spent)) for h in known} == {
            holder: (size.held, size.spent) for holder, size in now.hands.items()
        }
    assert game.numbers > 15
    for member in MEMBERS:
        check_views(game, member)
    check_no_wording_is_stored(game)


def test_a_character_who_retires_discards_their_hand_face_down():
    game = seated()
    dealt = game.post(GM, "[deal 1 to Mara and GM]", [1, 2])
    assert dealt.entries[0] == "Mara and the GM each get 1 card from “Poker”, face down."
    game.post(GM, "[retire Mara]")
    assert (hands(game, BO), shown(game).left) == ({"The GM": 1}, 50)
    game.post(GM, "[shuffle]")
    assert (hands(game), shown(game).left) == ({"The GM": ["Two of Clubs"]}, 51)


def test_the_gm_can_empty_the_hand_of_a_character_who_has_become_an_npc():
    game = seated()
    game.post(ANN, "[draw to hand]", [1])
    game.post(GM, "[hand Mara to the GM] [play AC as Mara]")
    assert names(shown(game, BO).face_up) == ["Ace of Clubs"]
    assert "is an NPC, and has no hand" in game.refused(GM, "[deal 1 to Mara]")
