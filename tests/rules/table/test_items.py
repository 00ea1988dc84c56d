import pytest

from rules.refusal import Refused
from rules.registry import SYSTEMS
from rules.table.items.pack import MOST_KINDS, STASH
from rules.table.items.showing import shown_holders, shown_pack
from rules.table.items.stocking import Carried, stock_pack
from tests.rules.campaign import check_no_wording_is_stored, check_views
from tests.rules.harness import ANN, BO, CY, GM, MEMBERS, PRIVATE_THREAD, Game
from tests.rules.pages import examples, run_example


def party(system="freeform"):
    game = Game(system)
    game.character(ANN, "Mara", {})
    game.character(BO, "Tobin", {})
    game.npc("Goblin", {})
    return game


@pytest.fixture
def game():
    game = party()
    game.post(GM, '[give Mara 3 healing potions, rope x2, 1,500gp, "flint and steel" and 4 knives]')
    return game


def pack(game, name, member=GM):
    holder = game.id(name) if name else STASH
    return {item.name: item.count for item in shown_pack(game.scene(member), holder).items}


def all_seen(game, member):
    """Everything that could tell a member of a pack."""
    scene = game.scene(member)
    offers = [(o.tag, [ask.options for ask in o.asks]) for o in game.offers(member)]
    texts = [text for text, to in game.texts.values() if game.sees(member, to)]
    return [shown_pack(scene, one) for one in shown_holders(scene)], game.history(member), offers, texts


def audit(game):
    for member in MEMBERS:
        check_views(game, member)
    check_no_wording_is_stored(game)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("example", examples("items.md"), ids=lambda example: example[:25])
def test_the_docs_examples_play_in_every_system(system, example):
    run_example(game := party(system), example)
    audit(game)


@pytest.mark.parametrize(
    ("typed", "taker", "gets"),
    [
        ("Tobin 2 potions", "Tobin", {"healing potions": 2}),
        ("2 healing potions to Tobin", "Tobin", {"healing potions": 2}),
        ("to tobin  two HEALING POTION", "Tobin", {"healing potions": 2}),
        ("Tobin a potion of healing", "Tobin", {"healing potions": 1}),
        ("Tobin all my potions", "Tobin", {"healing potions": 3}),
        ("Tobin the rope", "Tobin", {"rope": 1}),
        ("Tobin: 2 ropes", "Tobin", {"rope": 2}),
        ("Tobin one knife.", "Tobin", {"knives": 1}),
        ("Tobin flint and steel", "Tobin", {"flint and steel": 1}),
        ("Tobin rope and 2x knife", "Tobin", {"rope": 1, "knives": 2}),
        ("Tobin 5 GP!", "Tobin", {"gold": 5}),
        ("50gp to stash", "", {"gold": 50}),
        ("the stash ５０ Gold Pieces", "", {"gold": 50}),
        ("rope x2 to the party", "", {"rope": 2}),
        ("rope ×2 into our stash", "", {"rope": 2}),
        ("rope (2) -> party", "", {"rope": 2}),
        ("1,000 gold → Tobin", "Tobin", {"gold": 1000}),
        ("1\u202f000 gp=>Tobin as Mara: for the horse", "Tobin", {"gold": 1000}),
        ("gold 20 from me to Tobin", "Tobin", {"gold": 20}),
        ("everyone 5 gold", "Tobin", {"gold": 5}),
        ("Tobin my coins", "Tobin", {"gold": 1500}),
    ],
)
def test_a_gift_is_read_as_people_type_it(game, typed, taker, gets):
    before = pack(game, "Mara")
    game.post(ANN, f"[give {typed}]")
    assert pack(game, taker) == gets
    assert pack(game, "Mara") == {name: left for name, n in before.items() if (left := n - gets.get(name, 0))}


@pytest.mark.parametrize(
    ("member", "typed", "says"),
    [
        (ANN, "give Tobin 4 potions", "Mara has too few healing potions: 3, and this takes 4."),
        (ANN, "give Tobin potions", "Try [give Tobin 1 potions] or [give Tobin all potions]."),
        (ANN, "give Tobin gold", "Say how many"),
        (ANN, "give Tobin 2 roap", "Mara has no “roap”. Try [give Tobin 2 rope]."),
        (ANN, "give rope to Tobn", "Try [give rope to Tobin]."),
        (ANN, "give Tobn rope", "Try [give Tobin rope]."),
        (ANN, "give Tobin 0 gold", "A count is 1 to 1,000,000"),
        (ANN, "give Tobin 1.000 gold", "Mara has no"),
        (ANN, "give Tobin rope, rope", "twice"),
        (ANN, "give Mara rope", "both the giver and the taker"),
        (ANN, "give me a minute", "Mara has no “minute”."),
        (ANN, "give up", "Say who gets it"),
        (ANN, "give Tobin a crown from the GM", "Only a GM"),
        (ANN, "give 5 gold to the GM", "Try [item drop 5 gold]."),
        (ANN, "split the party", "The stash has no “party”."),
        (ANN, "split 10 gold", "Try [split 10 gold from me]."),
        (ANN, "item add a crown to Tobin", "You don't play Tobin."),
        (ANN, "item add a crown to stash", "one character's pack"),
        (ANN, "use potion on Tobin", "Try [use potion: on Tobin]."),
        (BO, "give rope from Mara to Tobin", "You don't play Mara."),
        (BO, "give Tobin rope as Mara", "You don't play Mara."),
        (BO, "take rope from Mara", "You don't play Mara."),
        (BO, "item drop rope from Mara", "You don't play Mara."),
        (BO, "item note rope in Mara: mine", "You don't play Mara."),
        (BO, "take potion", "The stash has no “potion”."),
        (BO, "take 5 damage", "[damage me AMOUNT]"),
        (CY, "give Tobin rope", "This needs a character"),
        (GM, "give me a minute", "Say who acts"),
        (GM, "give the party a minute", 'Try [give the party a "minute"].'),
        (GM, "give Tobin the benefit of the doubt", "doesn't sound like a thing"),
        (GM, "give Tobin a hard look", "doesn't sound like a thing"),
        (GM, "give Tobin a pat on the back", "doesn't sound like a thing"),
        (GM, "give Tobin 2d6 gold", "needs a whole number"),
        (GM, "give Tobin 1.5 gold", "needs a whole number"),
        (GM, "give Tobin -3 gold", "needs a whole number"),
        (GM, "give Tobin 2k gold", "needs a whole number"),
        (GM, "give Tobin 5g", "needs a whole number"),
        (GM, "give Tobin $50", "needs a whole number"),
        (GM, "give Tobin fifteen gold", "needs a whole number"),
        (GM, "give Tobin two hundred gold", "needs a whole number"),
        (GM, "give Tobin 50 gp worth of gems", "needs a whole number"),
        (GM, "give Tobin 50 ft of rope", 'Try [give Tobin "50 ft of rope"].'),
        (GM, "give the party a day or two", "may not be part of"),
        (GM, "give Tobin some arrows", "needs a whole number"),
        (GM, "give Tobin 1000001 gold", "A count is 1 to 1,000,000"),
        (GM, "give Tobin 50 gold for the horse", "Try [give Tobin 50 gold: for the horse] or"),
        (GM, "give Tobin arrows 20", 'Try [give Tobin arrows x20] or [give Tobin "arrows 20"].'),
        (
            GM,
            "give Tobin sword and shield",
            'Try [give Tobin sword, shield] or [give Tobin "sword and shield"].',
        ),
        (GM, "give Mara and Tobin 10 gold", "[give 10 gold each to Mara, Tobin] or [split 10 gold among"),
        (GM, "give Tobin letter to Mara", '[give Tobin "letter to Mara"]'),
        (GM, f"give Tobin {'x' * 81}", "80 characters"),
        (GM, f"give Tobin a map: {'x' * 501}", "500 characters"),
        (GM, f"give Tobin {', '.join(f'gem {chr(0x4E00 + n)}' for n in range(51))}", "50 things"),
    ],
)
def test_what_is_unclear_or_not_allowed_is_refused(game, member, typed, says):
    assert says in game.refused(member, f"[{typed}]")


def test_loot_comes_in_many_spellings_and_stacks(game):
    game.post(
        GM, "[give stash 10gp 5 sp; a +1 sword, 10-foot pole, Rations (1 day) x3, 2 rubies and a dozen eggs]"
    )
    game.post(GM, "[give 1 ruby, 3 silver coins, egg to the party]")
    assert pack(game, "") == {
        **{"gold": 10, "silver": 8, "+1 sword": 1, "10-foot pole": 1},
        **{"eggs": 13, "Rations (1 day)": 3, "rubies": 3},
    }
    assert "from the stash to Tobin]" in game.refused(GM, "[give Tobin the ruby]")
    assert "Try [give 2 eggs from the stash to Mara]." in game.refused(BO, "[give Mara 2 eggs]")


def test_a_split_leaves_what_is_over_with_the_giver(game):
    game.post(ANN, "[split 101 gold with Tobin] [give stash 7gp] [split the coins]")
    assert [pack(game, holder)["gold"] for holder in ("Mara", "Tobin", "")] == [1446, 53, 1]


def test_of_two_potions_the_tag_has_to_say_which(game):
    game.post(ANN, "[item add a poison potion]")
    fixes = "Try [give Tobin a healing potions] or [give Tobin a poison potion]."
    assert fixes in game.refused(ANN, "[give Tobin a potion]")


def test_take_use_and_drop_keep_their_other_meanings():
    game = party("further")
    game.post(GM, "[gear Grapnel as Mara] [give Mara grapnel, rope] [award Mara 2 epic points]")
    game.post(GM, "[drop Grapnel as Mara] [drop rope as Mara] [take Mara 1 epic point: why]")
    assert pack(game, "Mara") == {"grapnel": 1}
    assert "Say why" in game.refused(GM, "[take Mara 1 epic point]")
    assert "no piece of Gear" in game.refused(ANN, "[drop lantern]")
    assert game.post(GM, "[take Mara grapnel]").entries == [
        "Mara: grapnel down from 1 to 0 (taken by the GM)."
    ]
    assert "Try [award Mara 2 epic points] or" in game.refused(GM, "[give Mara 2 epic points]")


def test_a_name_that_the_sheet_has_too_is_never_used_up_by_a_refused_tag():
    game = party("freeform")
    game.save(GM, "character", {"roll-1-name": "Longsword", "roll-1-dice": "1d20"}, "Mara")
    game.post(GM, "[give Mara a longsword]")
    assert "Actions need a preset" in game.refused(ANN, "[use longsword]")
    assert game.post(ANN, "[item use longsword]").entries == ["Mara: longsword down from 1 to 0 (used up)."]


def test_a_card_is_passed_and_not_given(game):
    game.post(GM, "[deck Fate: Sun] [deal 1 to Mara]", [1])
    assert "Try [pass Sun to Tobin]." in game.refused(ANN, "[give Tobin the Sun]")


def test_a_hidden_npcs_pack_tells_nothing(game):
    game.post(GM, "[give Goblin rope] [roll 1d6 as Goblin]", [3])
    before = all_seen(game, ANN)
    game.post(
        GM, "[give Goblin Zzidol: Zzcursed] [give Goblin 900 gold] [item note rope in Goblin: Zzfrayed]"
    )
    assert all_seen(game, ANN) == before
    assert game.refused(ANN, "[take Zzidol from Goblin]") == game.refused(ANN, "[take harp from Goblin]")
    game.post(ANN, "[give Goblin rope, 5 gold]")
    assert pack(game, "Goblin") == {"gold": 905, "rope": 2, "Zzidol": 1}
    game.post(GM, "[give Tobin Zzidol, 2 ropes]", speaker="Goblin")
    assert game.history(ANN)[-3:] == [
        "Mara: gold down from 1,500 to 1,495 (to Goblin).",
        "Tobin: Zzidol up from 0 to 1 (from Goblin).",
        "Tobin: rope up from 0 to 2 (from Goblin).",
    ]
    assert not any(secret in str(all_seen(game, BO)) for secret in ("Zzcursed", "Zzfrayed", "905"))
    audit(game)


def test_a_secret_gift_changes_nothing_that_others_see(game):
    game.post(GM, "[roll 1d6 as Goblin]", [3])
    before = all_seen(game, BO)
    game.post(ANN, "[secret give Goblin 3 potions] [secret item add Zzkey: Zzbrass]")
    game.post(GM, "[give Mara 7 gold]", thread=PRIVATE_THREAD)
    assert all_seen(game, BO) == before
    assert pack(game, "Mara", ANN)["Zzkey"] == 1
    assert game.history(ANN)[-1] == "Mara: gold up from 1,500 to 1,507 (in secret, from the GM)."
    assert "too few healing potions: 0" in game.refused(ANN, "[give Tobin a potion]")
    assert "can't change in secret" in game.refused(ANN, "[secret give stash rope]")
    assert "Tobin's player can't read this" in game.refused(ANN, "[secret give Tobin rope]")
    assert "Mara's player can't read this" in game.refused(GM, "[secret give Mara 5 gold]")
    game.post(ANN, "[give Tobin Zzkey] [item show potions]")
    assert game.history(BO)[-4:] == [
        "Mara: Zzkey up from 0 to 1 (no longer a secret).",
        "Mara: Zzkey down from 1 to 0 (to Tobin).",
        "Tobin: Zzkey up from 0 to 1 (from Mara).",
        "Mara: healing potions down from 3 to 0 (no longer a secret).",
    ]
    assert "Zzbrass" not in str(all_seen(game, BO))
    audit(game)


def test_a_picked_pocket_tells_its_player_only_what_is_gone(game):
    before, seen = all_seen(game, BO), len(game.history(ANN))
    game.post(GM, "[secret give 5 gold from Mara to Goblin: Zzsly] [secret take a knife from Mara]")
    assert game.history(ANN)[seen:] == [
        "Mara: gold down from 1,500 to 1,495 (in secret, gone missing).",
        "Mara: knives down from 4 to 3 (in secret, gone missing).",
    ]
    assert (pack(game, "Goblin"), all_seen(game, BO)) == ({"gold": 5}, before)
    assert not any(secret in str(all_seen(game, ANN)) for secret in ("Zzsly", "Goblin"))
    audit(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_using_what_the_pack_lacks_says_so(system):
    (game := party(system)).post(GM, "[give Mara a potion]")
    assert game.refused(ANN, "[use lantern]").startswith("Mara has no “lantern”.")
    assert "Try [use potion]" in game.refused(ANN, "[use potoin]")


def test_the_retired_keep_their_packs_for_the_gm_to_hand_on(game):
    game.post(ANN, "[retire Mara]")
    assert "Mara is retired" in game.refused(ANN, "[give rope from Mara to Tobin]")
    assert "Mara is retired" in game.refused(GM, "[give Mara rope]")
    game.post(GM, "[give everything from Mara to the stash]")
    assert (pack(game, "Mara"), len(pack(game, ""))) == ({}, 5)
    assert "character in play" in game.refused(ANN, "[item drop rope from stash]")


def test_a_mob_is_armed_and_looted_a_member_at_a_time(game):
    game.post(GM, "[mob Goblin 3] [give mob Goblin dagger, 2 sp] [item drop everything from Goblin 2]")
    assert '[give "Goblin 2" daggers] or [give "Goblin" 2 daggers]' in game.refused(
        GM, "[give Goblin 2 daggers]"
    )
    game.post(GM, "[give everything from mob Goblin to stash]")
    assert pack(game, "", ANN) == {"silver": 4, "dagger": 2}
    audit(game)


def test_a_pack_has_limits_that_tell_nothing_of_a_hidden_one(game):
    gems = [Carried(f"Gem {n}") for n in range(MOST_KINDS)]
    game.give(GM, lambda scene: stock_pack(scene, game.id("Goblin"), gems))
    assert "Goblin can hold 500 kinds" in game.refused(GM, "[give Goblin a harp]")
    game.post(GM, "[roll 1d6 as Goblin]", [3])
    game.post(ANN, "[give Goblin rope]")
    with pytest.raises(Refused, match="1,000,000,000"):
        game.give(GM, lambda scene: stock_pack(scene, game.id("Tobin"), [Carried("gp", 10**9 + 1)]))


def test_a_later_file_leaves_what_play_has_changed(game):
    def load(*gear):
        game.give(BO, lambda scene: stock_pack(scene, game.id("Tobin"), gear))

    load(Carried("Torch", 5), Carried("Rope, hempen"))
    game.post(BO, "[give Mara Rope, hempen and 2 torches]")
    load(Carried("Torch", 5), Carried("Rope, hempen"), Carried("Lute"))
    assert pack(game, "Tobin") == {"Lute": 1, "Torch": 3}
