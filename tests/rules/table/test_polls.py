"""Polls: how they are typed, who votes, how they close, and that no secret ballot shows."""

import pytest

from events.log.parts import Facts
from rules.refusal import Refused
from rules.registry import SYSTEMS
from rules.table.polls.asking import read_asked
from rules.table.polls.facts import VotesCounted
from rules.table.polls.poll import BALLOTS, held_polls
from rules.table.polls.showing import seen_polls, shown_poll
from rules.table.turns.overdue import deadlines
from tests.rules.buttons import check_offer
from tests.rules.campaign import check_no_wording_is_stored, check_views
from tests.rules.harness import ANN, BO, CY, GM, MEMBERS, PRIVATE_THREAD, Game
from tests.rules.pages import examples, run_example

DAY = 86_400
WAY, SIDES = "Which way?", ["Left", "Right"]


def asked(settings="", member=GM, **how):
    game = Game("freeform")
    game.post(member, f"[poll Which way? Left, Right, Back {settings and f'({settings})'}]", **how)
    return game


def shown(game, member=GM):
    scene = game.scene(member)
    return shown_poll(scene, seen_polls(scene)[-1])


def votes(game, member=GM):
    return [choice.votes for choice in shown(game, member).choices]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_docs_examples_play_in_every_system(system):
    for example in examples("polls.md"):
        run_example(Game(system), example)


@pytest.mark.parametrize(
    ("typed", "question", "choices", "settings"),
    [
        ("Left or right?", "Left or right?", SIDES, {}),
        ("left, right", "Left or Right?", SIDES, {}),
        ("Which way, left or right?", "Which way, left or right?", SIDES, {}),
        (
            "Shall we rest, hide, or push on?",
            "Shall we rest, hide, or push on?",
            ["Rest", "Hide", "Push on"],
            {},
        ),
        ("Secret door or stairs?", "Secret door or stairs?", ["Secret door", "Stairs"], {}),
        ("Close the door?", "Close the door?", ["Yes", "No"], {}),
        ("Rest or not? 2 days", "Rest or not?", ["Yes", "No"], {"period": 2 * DAY}),
        (": Which way? left / right", WAY, SIDES, {}),
        ("Which way?: Left or Right", WAY, SIDES, {}),
        ("Which way? | Left | Right", WAY, SIDES, {}),
        ("Which way | Left | Right", "Which way", SIDES, {}),
        ("Which way？ Left，Right（secret）", WAY, SIDES, {"secret": 1}),
        ("“Which way?” “Left” “Right”", WAY, SIDES, {}),
        ('"Left", "Right"', "Left or Right?", SIDES, {}),
        ("Vote: which way? Left, Right", "Vote: which way?", SIDES, {}),
        ("Now? Run, and fast; Hide: here", "Now?", ["Run, and fast", "Hide: here"], {}),
        ("Bid: 1,000 gold, 2,000 gold", "Bid", ["1,000 gold", "2,000 gold"], {}),
        ("When? 19:00, 20:30", "When?", ["19:00", "20:30"], {}),
        ("How long? 1 day, 2 days, 3 days", "How long?", ["1 day", "2 days", "3 days"], {}),
        ("Rest? Short (1 hour), Long (8 hours)", "Rest?", ["Short (1 hour)", "Long (8 hours)"], {}),
        ("Go? Up (dark, wet), Down (secret ballot)", "Go?", ["Up (dark, wet)", "Down"], {"secret": 1}),
        ("secret Which way? Left, Right", WAY, SIDES, {"secret": 1}),
        ("anonymous, 1 day: Which way? Left, Right", WAY, SIDES, {"secret": 1, "period": DAY}),
        ("Which way? (pick two) Left, Right", WAY, SIDES, {"most": 2}),
        (
            "Which way? Left, Right (majority) (closes in 1 day 12h)",
            WAY,
            SIDES,
            {"majority": 1, "period": 1.5 * DAY},
        ),
        ('="Which way?" multi public\nLeft\n\nRight\n', WAY, SIDES, {"most": -1, "secret": 0}),
        ("type=multiple max=2 chartType=bar\n# Which way?\n* Left\n* Right", WAY, SIDES, {"most": 2}),
        ("\nWhich way?\n1. Left\n2) Right", WAY, SIDES, {}),
        ("=Which way?\n[*]Left[*]Right", WAY, SIDES, {}),
        ("\nWhich way? Left, Right", WAY, SIDES, {}),
        ("\nWhich way\nLeft\nRight", "Which way", SIDES, {}),
        ('question="Which way?" showBefore\nLeft\nRight\n(secret)', WAY, SIDES, {"secret": 1}),
        ("Bonus? -1, +1, 0", "Bonus?", ["-1", "+1", "0"], {}),
        ("Which way? - Left, Right.", WAY, SIDES, {}),
        ("Ready? Which way? Left or Right?", "Ready? Which way?", SIDES, {}),
        ("We can't stay. Left or right?", "We can't stay. Left or right?", SIDES, {}),
        ("Mr. Vane or Dr. Ash?", "Mr. Vane or Dr. Ash?", ["Mr. Vane", "Dr. Ash"], {}),
        ("Do we buy 3 or more?", "Do we buy 3 or more?", ["Yes", "No"], {}),
        ("Who? Mara, Tobin, and Vex", "Who?", ["Mara", "Tobin", "Vex"], {}),
        ("Where? http://a.example, ß", "Where?", ["http://a.example", "ß"], {}),
        ("Tell? Tell him, Keep it secret", "Tell?", ["Tell him", "Keep it secret"], {}),
        ("Which way? Left, Right (anonymously).", WAY, SIDES, {"secret": 1}),
        ("Which way? Left, Right (secret and two days)", WAY, SIDES, {"secret": 1, "period": 2 * DAY}),
    ],
)
def test_a_poll_is_read_as_people_type_it(typed, question, choices, settings):
    assert read_asked(typed) == (question, choices, settings)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("", "two or more choices"),
        ("Which way?", "two or more choices"),
        ("Is it left or right?", "two or more choices"),
        ("Which way? Left", "two or more choices"),
        ("Which way? Left, left", "“Left” is a choice twice"),
        ("Which? " + ", ".join(f"c{n}" for n in range(21)), "20 choices at most, and this has 21"),
        ("Which? A, " + "b" * 81, "1 to 80 characters"),
        ("Why" + "y" * 300 + "? A, B", "300 characters"),
        ("Which? A, B (secret, 2 dyas)", "“2 dyas” isn't a setting"),
        ("Which? A, B (until Friday)", "as a length of time"),
        ("Which? A, B (secret) (open)", "contradict"),
        ("Which? A, B (60 weeks)", "from 1 minute to 52 weeks"),
        ("Which? A, B (pick 3)", "can pick 1 to 2"),
        ("Which? A, B (secret, majority)", "can't close a secret ballot"),
        ("Who? A, B, secret", 'Try [poll Who? A, B (secret)] or [poll Who? A, B, "secret"].'),
        ("Who? A, B; secret", "Try [poll Who? A, B (secret)]"),
        ("Who? A or B, secret", "Try [poll Who? A or B (secret)]"),
        ("Who? A, B (secrt)", "Try [poll Who? A, B (secret)]"),
        ("Who? A, B --secret", "Try [poll Who? A, B (secret)]"),
        ("Who? A, B (secret please)", "Try [poll Who? A, B (secret)]"),
        ("Who? A, B. Closes in 2 days", "Try [poll Who? A, B (Closes in 2 days)]"),
        ("anonymous left or right?", "Try [poll (anonymous) left or right?]"),
        ("Who? A, B (by Friday)", "as a length of time"),
        ("Remove: Mara, Tobin", 'Try [poll "Remove": Mara, Tobin]'),
        ("type=number Which? A, B", "isn't a setting"),
    ],
)
def test_a_poll_that_is_unclear_is_refused(typed, refusal):
    assert refusal in Game("freeform").refused(GM, f"[poll {typed}]")


def test_each_player_is_owed_one_vote_and_a_gm_none():
    game = asked()
    assert [game.owed(member) for member in (GM, ANN)] == [[], ["[vote CHOICE #1]"]]
    for tag in ("[vote left]", "[vote for Right]", "[vote: Back]", "[vote left!]", "[vote 2 #1]"):
        game.post(ANN, tag)
    game.post(GM, "[vote Right]")
    assert (game.owed(ANN), votes(game, BO), shown(game).waiting) == ([], [0, 2, 0], [BO, CY])


def test_a_vote_that_names_no_choice_is_refused_with_the_choices():
    game = asked("pick 2")
    assert "Try [vote Left]" in game.refused(ANN, "[vote Lefft]")
    assert "[vote Left #1] or [vote Right #1]" in game.refused(ANN, "[vote]")
    assert "numbered 1 to 3" in game.refused(ANN, "[vote 4]")
    assert "2 choices at most" in game.refused(ANN, "[vote Left, Right and Back]")
    assert "can't be hidden" in game.refused(ANN, "[secret vote Left]")
    assert "No poll #2" in game.refused(ANN, "[vote Left #2]")
    game.post(ANN, "[vote Back & Left]")
    assert votes(game) == [1, 0, 1]


def test_a_figure_never_stands_for_a_place_among_figures():
    game = Game("freeform")
    game.post(GM, "[poll How long? 2 days, 3 days]")
    assert "Did you mean “2 days”?" in game.refused(ANN, "[vote 2]")


def test_a_vote_finds_its_poll_by_its_choice_or_else_asks():
    game = asked()
    game.post(BO, "[poll Left or up?]")
    assert game.post(ANN, "[vote Up]").move.command.poll == 2
    assert "[vote Left #1] or [vote Left #2]" in game.refused(ANN, "[vote Left]")


def test_a_majority_is_of_all_the_voters_and_only_a_gm_allows_it():
    game = asked(member=ANN)
    assert "Only a GM" in game.refused(ANN, "[poll majority]")
    assert "Only a GM" in game.refused(ANN, "[poll Up or down? (majority)]")
    game.post(GM, "[poll majority] [vote Right]")
    game.post(ANN, "[vote Left]")
    game.post(BO, "[vote Left]")
    assert shown(game).status == "open"
    assert "closed by a majority. “Left” wins with 3 votes." in game.post(GM, "[vote Left]").entries[-1]
    assert (game.owed(ANN), game.owed(CY)) == (["[poll result #1]"], [])
    assert "Voting is over" in game.refused(CY, "[vote Right]")


def test_a_deadline_counts_what_has_been_cast_and_makes_no_post():
    game = asked("1 day", ANN)
    game.post(BO, "[vote Back]")
    game.post(ANN, "[poll deadline 2 days]")
    assert game.wait(2 * DAY - 1) == []
    game.time += 1
    assert "Voting is over" in game.refused(CY, "[vote Left]")
    (closed,) = game.wait(0)
    assert closed.entries == [
        "The poll “Which way?” was closed at its deadline. “Back” wins with 1 vote. "
        "(Left: 0 · Right: 0 · Back: 1)"
    ]
    assert (closed.move.sender.post, list(deadlines(game.table))) == (0, [])


@pytest.mark.parametrize("tag", ["[poll deadline off]", "[poll close]", "[poll cancel 1: my mistake]"])
def test_no_deadline_outlasts_its_poll(tag):
    game = asked("1 day")
    game.post(GM, tag)
    assert game.wait(2 * DAY) == []


def test_a_tie_waits_on_the_gm_who_picks_among_those_that_tie():
    game = asked(member=ANN)
    for member, choice in ((ANN, "Left"), (BO, "Right"), (CY, "abstain")):
        game.post(member, f"[vote {choice}]")
    assert game.owed(GM) == ["[poll decide CHOICE #1]"]
    assert "Only a GM" in game.refused(ANN, "[poll decide Left]")
    assert "between “Left” and “Right”" in game.refused(GM, "[poll decide Back]")
    game.post(GM, "[poll decide Left]")
    assert (shown(game).put_away, game.owed(GM), game.owed(ANN)) == (True, [], [])


def test_a_secret_ballot_shows_only_to_its_voter_and_the_gm_until_the_totals():
    game = asked("secret", ANN)
    game.post(ANN, "[vote Left]")
    game.post(BO, "[vote Back]")
    assert (votes(game, ANN), votes(game)) == ([None] * 3, [1, 0, 1])
    assert [choice.voters for choice in shown(game, BO).choices] == [[], [], [BO]]
    assert game.history(CY)[1:] == ["Ann has voted on “Which way?”", "Bo has voted on “Which way?”"]
    for member, last in ((ANN, "[poll close]"), (CY, "[vote Back]")):
        parts = game.plan(member, last).parts()
        previewed = [fact for part in parts if isinstance(part, Facts) for fact in part.facts]
        assert not any(isinstance(fact, VotesCounted) for fact in previewed)
    game.post(CY, "[vote Back]")
    assert shown(game, ANN).status == "counting"
    game.wait(0)
    assert (votes(game, ANN), shown(game, ANN).ending) == ([1, 0, 2], "everyone")
    assert [*BALLOTS.held(game.audit(ANN)[1]).values()] == [{1: {ANN: (1,)}}]
    for member in MEMBERS:
        check_views(game, member)
    check_no_wording_is_stored(game)


def test_a_players_audit_refuses_totals_that_lack_their_vote_or_add_some():
    game = asked("secret")
    game.post(ANN, "[vote Left]")
    game.post(BO, "[vote Back]")
    held, to = game.audit(ANN)[1], held_polls(game.table)[1].audience
    tallies = (1, 0, 1), (0, 1, 1), (1, 1, 1), (3, 0, 0)
    assert [VotesCounted(1, tally).fits(held, to) for tally in tallies] == [True, False, False, False]


def test_a_private_poll_waits_only_for_those_who_can_read_it():
    game = asked(thread=PRIVATE_THREAD)
    assert (game.owed(BO), seen_polls(game.scene(BO))) == ([], [])
    assert game.refused(BO, "[vote Left #1]") == "No poll #1 is going on."
    game.post(ANN, "[vote Left]")
    assert (shown(game).status, game.history(BO)) == ("closed", [])


def test_the_state_stays_small_and_no_number_is_used_twice():
    game = Game("freeform")
    for _ in range(22):
        game.post(ANN, "[poll Up or down?] [vote Up] [poll close]")
    assert [*held_polls(game.table)] == [*BALLOTS.peek(game.table, "thread:1")] == [*range(3, 23)]
    game.post(ANN, "[poll Up or down?]" * 10)
    with pytest.raises(Refused, match="10 polls showing"):
        game.post(ANN, "[poll Up or down?]")


def test_every_button_does_what_it_says_whatever_the_choices_are_called():
    game = Game("freeform")
    game.character(ANN, "Mara", {})
    game.post(GM, '[poll What? "2"; "1"; Abstain; Salt and pepper; as Mara #2; A: b (several, 1 day)]')
    for tag in ('[vote "1"]', '[vote "2"]', "[poll close]"):
        for member in (GM, ANN):
            for offer in game.offers(member):
                if offer.verb in ("poll", "vote"):
                    check_offer(game, member, offer, {})
        game.post(ANN if "1" in tag else GM, tag)
    assert votes(game) == [1, 1, 0, 0, 0, 0]
