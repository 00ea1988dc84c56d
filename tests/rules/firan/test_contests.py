import pytest

from tests.rules.firan.cast import GLARE, GOSSIP, PUNCH, SLASH, STAB, contest, quarrel, table
from tests.rules.harness import ANN, BO, GM


@pytest.mark.parametrize(
    "typed",
    [
        "Dexterity + craft(tailoring) vs +5",
        "dex+Craft (Tailoring) VS 5",
        'Dexterity + "craft(tailoring)" against ＋5',
        "craft(tailoring) + Dexterity vs. 5: the stola",
        "d20 + Dexterity + craft(tailoring) vs 5",
        "1D20+dex+craft(tailoring) difficulty 5",
        "Dexterity craft(tailoring) vs difficulty +5",
        "Dexterity, craft(tailoring) vs 5",
        "Dexterity and craft(tailoring) vs 5",
    ],
)
def test_josila_sews_against_the_silk(typed):
    roll = table().post(ANN, f"[roll {typed}]", [12, 9]).roll
    assert (roll.formula, roll.outcome(), roll.passed) == ("1d20+5 vs 1d20+5", "17 vs 14: won", True)


def test_a_tie_with_an_obstacle_is_rolled_again_at_once():
    roll = table().post(ANN, "[roll Wisdom vs -1]", [7, 10, 3, 18]).roll
    assert (roll.faces, roll.outcome()) == ((7, 10, 3, 18), "5 vs 17: lost")


def test_any_whole_modifier_is_allowed_and_names_its_source():
    line = table().post(ANN, '[roll Cha + gossip +13 "a bribe" - "tired" -1 vs 0]', [2, 20])
    assert "Charisma -1, gossip +10, a bribe +13, tired -2, modifier -1" in line.says
    assert line.roll.outcome() == "21 vs 20: won"


@pytest.mark.parametrize(
    ("tag", "refusal"),
    [
        (GOSSIP, "[roll Charisma + gossip vs +0]"),
        ("[roll Charisma + gossip vs Bren]", "[contest Josila vs Bren: the stakes]"),
        ("[roll gossip vs 2]", "[roll Charisma + gossip vs 2]"),
        ("[roll Charisma + gosip vs 2]", "Did you mean “gossip”?"),
        ("[roll Charisma + gossip + dancing vs 2]", "one attribute and one skill"),
        ("[roll Strength + brawling vs 2 as Cutpurse]", "no attribute or skill named “brawling”"),
        ("[roll Wisdom DC 15]", "no number to beat"),
        (
            "[contest social vs Bren imperative go home: a bet]",
            '[contest social vs Bren imperative "go home": a bet]',
        ),
        ("[contest Josila vs Bren]", "until the stakes are agreed"),
        ("[contest Bren vs Cutpurse: a bet]", "none of your characters"),
        ("[contest Josila vs Bren for 3: a bet]", "social or physical"),
        ("[contest social Josila vs Bren for lots]", "a number, dice or “margin”"),
        ("[contest social Josila +4 vs Bren]", "the GM's to give"),
    ],
)
def test_an_illegal_tag_is_refused_with_the_way_out(tag, refusal):
    assert refusal in table().refused(ANN, tag)


@pytest.mark.parametrize(
    "typed",
    [
        "contest ongoing social Josila vs Bren, Cutpurse",
        "Contest social ongoing vs Bren and Cutpurse",
        "contest Josila versus Bren, Cutpurse social ongoing",
        "conflict social against Bren & Cutpurse ongoing",
    ],
)
def test_a_contest_opens_however_its_words_are_ordered(typed):
    says = table().post(ANN, f"[{typed}]").says
    assert says.startswith("Open a social contest, Josila vs Bren and Cutpurse. It goes on round after round")


def test_another_players_skill_can_be_called_for_and_adds_nothing():
    game = table()
    assert "Wisdom +0, gossip +0" in game.post(BO, "[roll Wisdom + gossip vs 0]", [2, 1]).says
    assert "no attribute or skill" in game.refused(BO, "[roll Wisdom + brawling vs 0]")


def test_the_ledger_and_the_offers_call_it_a_contest():
    game = quarrel()
    game.post(GM, "[contest physical Josila vs Bren]")
    assert "Bren: Social Damage up from 0 to 5 (in a contest)." in game.history()
    worded = [f"{offer.group} {offer.label}" for member in (GM, ANN) for offer in game.offers(member)]
    assert "Contest #2 End the contest" in worded
    assert "conflict" not in " ".join(worded + game.history()).lower()


def test_the_first_roll_is_sealed_until_the_second_is_in():
    game = contest("Josila vs Bren")
    first = game.post(ANN, GOSSIP, [10])
    assert not game.sees(BO, first.declared.dice_audience)
    game.post(BO, GLARE, [13])
    assert game.sees(BO, first.declared.dice_audience)
    assert game.card().status == "Bren wins, 20 to 19. Narration: Bren, then Josila."


def test_stakes_that_harm_another_players_character_wait_for_the_gm():
    game = table()
    game.post(ANN, "[contest social Josila vs Bren: who leaves]")
    assert "wait for the GM's approval" in game.refused(ANN, GOSSIP)
    assert (game.owed(ANN), game.owed(GM)) == ([], ["[approve #1]", "[reject #1: WHY]"])
    game.post(GM, "[approve #1]")
    game.post(BO, "[stakes for 9 permanent]")
    assert "wait for the GM's approval" in game.refused(BO, GLARE)
    game.post(GM, "[approve stakes]")
    game.post(BO, GLARE, [20])
    assert "accepted the stakes by rolling" in game.refused(ANN, "[stakes for 1]")
    game.post(ANN, GOSSIP, [1])
    assert game.values("Josila")["Reputation"] == 5


def test_a_player_who_joins_against_another_needs_the_gms_approval_and_no_roll_is_lost():
    game = table()
    game.post(ANN, f"[contest physical Josila vs Cutpurse] {STAB}", [20])
    game.post(BO, "[join Cutpurse]")
    assert "the GM approves them first" in game.refused(BO, SLASH)
    game.post(GM, f"[approve #1] {PUNCH}", [1])
    game.post(BO, SLASH, [1])
    assert game.card().status.startswith("Josila wins, 23 to 11. Cutpurse takes 12")


def test_stakes_can_be_declined_unless_the_gm_imposes_them():
    game = contest("social Josila vs Bren")
    game.post(BO, "[flee]")
    assert game.card().status == "The stakes are declined, so nothing is won or lost."
    game.post(GM, "[contest social Josila vs Bren] [impose]")
    assert "takes a winning roll" in game.refused(BO, "[flee]")
    assert "final say" in game.refused(BO, "[stakes for 0]")
    assert not any(tag.startswith("[flee") for tag in game.owed(BO))


def test_those_tied_for_the_lead_roll_again_at_once():
    game = contest("social Josila vs Bren")
    game.post(ANN, GOSSIP, [10])
    assert game.post(BO, GLARE, [12, 3, 5, 4, 9]).roll.faces == (12, 3, 5, 4, 9)
    assert game.card().status.startswith("Bren wins, 16 to 13 after a tie. Josila takes 3 Social Damage.")


def test_in_an_orthogonal_contest_all_are_ranked_and_lower_ties_narrate_as_they_rolled():
    game = contest("Josila vs Bren vs Cutpurse")
    game.post(GM, "[stakes as Cutpurse: he keeps the purse]")
    game.post(BO, GLARE, [5])
    game.post(ANN, GOSSIP, [3])
    game.post(GM, PUNCH, [15])
    assert game.card().status == (
        "Cutpurse wins, 19 to 12. As agreed: he keeps the purse. Narration: Cutpurse, then Bren, then Josila."
    )


def test_with_two_sides_only_the_best_roll_of_each_counts():
    game = contest("physical Josila, Bren vs Cutpurse")
    game.post(ANN, STAB, [1])
    game.post(BO, SLASH, [5])
    assert "Name the target" in game.refused(GM, PUNCH)
    game.post(GM, "[roll Strength + brawling vs Josila]", [14])
    assert game.card().status == (
        "Cutpurse wins, 18 to 15. Josila takes 3 Physical Damage. "
        "Narration: Cutpurse, then Bren, then Josila."
    )


def test_allies_tied_for_the_lead_need_not_roll_again():
    game = contest("Josila, Bren vs Cutpurse")
    game.post(BO, GLARE, [12])
    game.post(ANN, GOSSIP, [10])
    game.post(GM, PUNCH, [1])
    assert game.card().status.endswith("Bren, then Josila, then Cutpurse.")


def test_the_gms_modifiers_join_the_roll():
    game = contest('Josila +2 "home ground" vs Bren')
    game.post(GM, "[modify Josila -4: hoarse]")
    assert "home ground +2, hoarse -4" in game.post(ANN, GOSSIP, [10]).says
    assert "[correct #ROLL +2: why]" in game.refused(GM, "[modify Josila +2]")


def test_a_correction_moves_the_harm_and_a_tie_that_it_makes_is_rolled():
    game = quarrel()
    game.post(GM, "[correct #2 +7: he had the crowd]")
    assert (game.balance("Bren", "Social Damage"), game.balance("Josila", "Social Damage")) == (0, 2)
    game.post(GM, "[correct #2 -2: not all of it]")
    assert game.balance("Josila", "Social Damage") == 0
    game.post(BO, game.owed(BO)[0], [20, 2])
    assert game.balance("Bren", "Social Damage") == 29 - 14


def test_a_void_roll_is_made_again_and_the_others_stand():
    game = quarrel()
    game.post(GM, "[void #2: wrong skill]")
    assert (game.balance("Bren", "Social Damage"), game.owed(ANN)) == (0, [])
    game.post(BO, GLARE, [11])
    assert game.card().status.startswith("Josila wins, 19 to 18.")


def test_a_roll_is_corrected_on_the_record_after_its_contest_is_put_away():
    game = quarrel("for 1d6", (10, 4), (7, 2))
    game.post(GM, "[session start] [session end]")
    *_, corrected, left = game.post(GM, "[correct #1 -2: hoarse]").entries
    assert "left as it was" in left
    assert corrected.endswith("roll 1 is 17, staking 4 harm.")
    assert game.balance("Bren", "Social Damage") == 4


def test_someone_who_has_retired_since_owes_no_roll_for_a_void_one():
    game = quarrel()
    game.post(GM, "[retire Bren]")
    game.post(GM, "[void #2: wrong skill]")
    assert game.card().status.startswith("Josila wins, with no roll against them.")


def test_a_roll_whose_dice_never_fall_loses():
    game = contest("Josila vs Bren")
    game.forfeit(game.post(ANN, GOSSIP, pending=True))
    game.post(BO, GLARE, [1])
    assert game.card().status.startswith("Bren wins, with no roll against them.")


def test_an_ongoing_fight_runs_until_one_side_is_left_and_a_void_undoes_a_round():
    game = contest("physical Bren vs Cutpurse ongoing for 6")
    for _ in range(2):
        assert not game.card().over
        game.post(BO, SLASH, [10])
        game.post(GM, PUNCH, [10])
    assert game.card().status.endswith("It ends with Bren standing.")
    game.post(GM, "[void #3: out of reach]")
    assert (game.balance("Cutpurse", "Physical Damage"), game.card().over) == (6, False)


def test_a_void_round_keeps_its_number_and_so_do_the_later_ones():
    game = contest("physical Bren vs Cutpurse ongoing for 1")

    def play():
        game.post(BO, SLASH, [10])
        game.post(GM, PUNCH, [10])
        return game.card().status.partition(":")[0]

    assert [play(), play(), play()] == ["Round 1", "Round 2", "Round 3"]
    game.post(GM, "[void #1: out of reach]")
    assert (game.card().status[:8], game.balance("Cutpurse", "Physical Damage")) == ("Round 3:", 2)
    game.post(GM, "[void #5: out of reach]")
    assert (game.card().status[:8], play()) == ("Round 2:", "Round 4")


def test_a_track_that_moves_says_what_is_left():
    game = quarrel()
    assert "Bren: 6 Reputation left, down from 11." in " ".join(game.history())
    assert "Bren: 11 Reputation left, up from 6." in game.post(GM, "[void #1: a slip]").entries


def test_a_standing_order_rolls_at_the_deadline_until_its_limit():
    game = contest("physical Josila vs Cutpurse ongoing for 5")
    game.post(ANN, "[order roll Dexterity + combat/dagger until 9]")
    game.post(GM, f"[deadline 1 day] {PUNCH}", [20])
    game.wait(86_400, [1])
    assert game.tracks(ANN) == {"Josila": 8}
    game.wait(86_400)
    assert "Josila and Cutpurse are overdue." in game.history()
    assert game.tracks(ANN) == {"Josila": 8}


def test_a_mob_fights_with_its_sheets_hidden():
    game = table()
    game.post(GM, "[mob Cutpurse 2] [contest physical Bren vs Cutpurse 1, Cutpurse 2]")
    game.post(GM, "[roll Str + brawling as Cutpurse 1] [roll Str + brawling as Cutpurse 2]", [2, 6])
    game.post(BO, "[roll Strength + combat/sword vs Cutpurse 1]", [4])
    assert game.balance("Cutpurse 1", "Physical Damage") == 4
    assert game.tracks(BO) == {"Bren": 15}


def test_only_the_gm_sees_what_a_hidden_npc_has_left():
    game = contest("physical Josila vs Cutpurse ongoing for 5")
    full = game.tracks()["Cutpurse"]
    game.post(ANN, "[roll Dexterity]", [20])
    game.post(GM, PUNCH, [1])
    assert game.tracks()["Cutpurse"] == full - 5
    assert game.card().sides[1].fighters[0].meters[0].name == "Health left (hidden)"
    assert "Cutpurse" not in game.tracks(ANN)


def test_a_contest_goes_by_rounds():
    game = contest("physical Josila vs Cutpurse ongoing")
    assert game.post(GM, "[deadline 1 day]").entries[0].startswith("Each round may take 1 day")
    game.post(ANN, "[roll Dexterity]", [20])
    assert "exchange" not in game.refused(ANN, "[roll Dexterity #1]")
