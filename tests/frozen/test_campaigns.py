"""Long games that release 0.2.0 stored. If one of these fails, mend the code and not the files.

0.2.0's own code made 0.2.0/campaigns, through its API and with real dice, on a clock put back to 2025.
Members took their offers at random, preferring any that stored a field not yet written, and scripts played
what that missed. Together the games hold every type of command, step, fact and part that 0.2.0 has. Each
system has four, which stop in different places:

    long     mid-exchange, with an action sealed, standing orders, a deadline and open calls; once restored
    pending  with a declared roll of each kind of step, and one at each stage of being witnessed
    waiting  with purchases, stakes, a consequence or a new sheet waiting for the GM; once imported
    late     at a tie, a last chance, a die to lose, or a later round

data.zip is the site, whose keys guard nothing, and archives.tar.xz has each game as its GM, gwen, and the
player ann downloaded it. games.json has the nonces of the pending rolls, and rulings on old rolls that 0.2.0
accepts. values.json.xz and words.json.xz are what observing.py read from 0.2.0 for those two; the words also
have the phrases under each post's tags.
"""

import json
import lzma
import re
import shutil
from pathlib import Path

import pytest

from rules.wording import up_or_down
from tests.frozen.observing import observe, plain
from tests.frozen.playing_on import answer_calls, fight, finish_rolls, running
from tests.frozen.visitors import command, visitors
from tests.support.people import PASSWORD
from tests.support.servers import ROLLBOOK, environment, eventually
from tests.support.servers import running as process

FOLDER = Path(__file__).parent / "0.2.0" / "campaigns"
GAMES = json.loads((FOLDER / "games.json").read_text())
READERS = ("gwen", "ann")
MEMBERS = ("ann", "bo", "cy", "gwen")

LAPSED = "The game moved on before these dice fell, so they change nothing."

REWORDED = {
    r" until \d+ \w+ \d{4}, \d\d:\d\d UTC": "",
    r".* has left the sheet, so this changes nothing\.": LAPSED,
    r"No \w+ Damage was left to reset, so this costs nothing\.": LAPSED,
    r"Roll \d+ no longer counts, so this changes nothing\.": LAPSED,
    r"The game moved on before these dice fell, so they count for nothing\.": LAPSED,
    r" acts again in this \w+\.": " acts again.",
    r"(\| roll .* until) down to": r"\1 Health left is down to",
    r"(^A change \|.*) Reputation for leaving": r"\1 step-down gain",
    r"(^A change \|.*) Status ([a-z ]+) → ": r"\1 Status from \2 to ",
    r"(^A change \|.*) (\d+) → (\d+)": r"\1 from \2 to \3",
    r"^Round after round": "It goes on round after round",
    r"No rolls but a reset's, and any contest is lost": "Can roll only for a reset, and loses any contest",
    r"Waiting for dice to be opened": "Waiting for the dice to fall",
}
"""Wording that has changed on purpose: a pattern in 0.2.0's words, and what takes its place."""

REWORDED_IN = {
    # 0.2.0 showed this beside open dice, by mistake, once the character had another name.
    r"post .*": {r".* has acted\.": ""},
    # A simple formula is no longer read aloud.
    r"post \S+": {r"(?<!: )Roll \d+d\d+(?: (?:plus|minus) \d+)*\.(?: It passes on \d+ or more\.)? ?": ""},
    # On a card, a total ran into the number at the end of a name.
    r"conflict \d+.*": {
        r"(?<!Name) (\d+(?: \([^)]+\))? against (?:Name \d+|Guard \d+|\w+))(?<!Name) (\d+)": (
            r" with \1 with \2"
        )
    },
    r"conflict .*": {r"All are at zero,": "Every side is at zero stress,"},
    # An outcome now goes by its characters' present names, as the rest of its card does.
    r"conflict 7 as of uby4kqvo6s-282": {"Bren": "Name 2162", "Name 1308": "Name 5688"},
    r"conflict 7 as of uby4kqvo6s-351": {
        "Bren": "Name 2162",
        "Name 1308": "Name 5688",
        "Guard 2": "Name 6111",
    },
    r"conflict 12 as of ef7p6jrrh2-393": {"Name 4909": "Name 5467"},
    r"conflict 6 as of massr5xagu-343": {"Name 3329": "Name 7514"},
    r"conflict 1 as of zydjftiffe-51": {"Pell": "Name 11538"},
}
"""The same, for only the subjects that match."""

REWORDED_FOR = {
    # A standing order now names what its limit watches.
    "fursona": {r"(\| .* until) down to": r"\1 stress is down to"},
    "further": {r"(\| .* until) down to": r"\1 Class Dice are down to"},
}
"""The same, for only one system's games."""

SENT_BACK = {"jot1112", "jot10497", "jot11100", "jot11899"}
"""The GM's reasons for sending other players' sheets back, which ann could read in 0.2.0 and now can't."""

ERRATA = {
    "firan-late.ann": "inherited-stakes",
    "firan-late.gwen": "inherited-stakes",
    "firan-long.ann": "inherited-stakes",
    "firan-long.gwen": "deadly-stakes inherited-stakes listed-mob refused-tag",
    "firan-pending.gwen": "deadly-stakes",
    "firan-waiting.ann": "inherited-stakes",
    "firan-waiting.gwen": "deadly-stakes inherited-stakes",
    "freeform-late.gwen": "listed-mob private-initiative",
    "freeform-long.ann": "counter-roller",
    "freeform-long.gwen": "counter-roller listed-mob",
    "freeform-pending.ann": "counter-roller",
    "freeform-pending.gwen": "counter-roller",
    "freeform-waiting.gwen": "listed-mob",
    "fursona-late.gwen": "listed-mob",
    "fursona-long.gwen": "late-correction listed-mob refused-tag",
    "fursona-waiting.gwen": "refused-tag",
    "further-long.gwen": "late-correction listed-mob",
    "further-waiting.gwen": "listed-mob",
}
"""Those that each archive needs. The rest need none."""

each_game = pytest.mark.parametrize("name", GAMES)


@pytest.fixture(scope="module")
def values():
    found = json.loads(lzma.decompress((FOLDER / "values.json.xz").read_bytes()))
    for game in found.values():
        for sheet in (each for subject, each in game["ann"].items() if subject.startswith("sheet ")):
            sheet["marks"] = [mark for mark in sheet["marks"] if mark not in SENT_BACK]
    return found


@pytest.fixture(scope="module")
def words():
    return json.loads(lzma.decompress((FOLDER / "words.json.xz").read_bytes()))


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archives")
    shutil.unpack_archive(FOLDER / "archives.tar.xz", folder, filter="data")
    return folder


def unpacked(data):
    shutil.unpack_archive(FOLDER / "data.zip", data)
    for key in data.glob("keys/*"):
        key.chmod(0o600)
    return data


def observed(person, name):
    return observe(person, GAMES[name], GAMES[name]["characters"])


def assert_same(now, was):
    differing = [subject for subject in was | now if now.get(subject) != was.get(subject)]
    assert {each: now.get(each) for each in differing[:5]} == {each: was.get(each) for each in differing[:5]}


def verified(archive, name, who):
    needed = ERRATA.get(f"{name}.{who}", "").split()
    said = command("verify", archive, code=3 if needed else 0)
    assert sorted(re.findall(r"(?m)^  ([a-z-]+), at events? \d", said)) == needed
    return said


def reworded(name, subject, phrase):
    matching = (each for where, each in REWORDED_IN.items() if re.fullmatch(where, subject))
    own = {pattern: replacement for each in matching for pattern, replacement in each.items()}
    for pattern, replacement in (REWORDED | REWORDED_FOR.get(name.split("-")[0], {}) | own).items():
        phrase = re.sub(pattern, replacement, phrase)
    return phrase


def without_arrows(text):
    """0.2.0 wrote a change as `3 → 1`, and the sentences that it stored whole still do."""
    return re.sub(r"(-?\d+) → (-?\d+)", lambda found: up_or_down(*map(int, found.groups())), text)


def is_dropped(who, subject, phrase):
    """0.2.0 also put an empty line in a conflict's history when someone joined."""
    if who == "ann" and subject.startswith("sheet "):
        return phrase.removeprefix("Why |  | ") in SENT_BACK
    return subject.startswith("history of conflict ") and not phrase


def comparable(words):
    """A sheet's lines are now in groups, and what is owed can also be offered with an Epic Point."""
    found = {subject: list(map(without_arrows, phrases)) for subject, phrases in words.items()}
    sheets = {subject: sorted(lines) for subject, lines in found.items() if subject.startswith("sheet ")}
    return found | sheets | {"owed": [tag for tag in found["owed"] if " + epic" not in tag]}


class TestAsStored:
    @pytest.fixture(scope="class")
    @classmethod
    def people(cls, tmp_path_factory):
        with visitors(unpacked(tmp_path_factory.mktemp("data")), READERS) as found:
            yield found

    @each_game
    def test_a_game_opens_with_its_values(self, people, values, name):
        assert_same(observed(people["gwen"], name).values, values[name]["gwen"])


class TestRebuilt:
    @pytest.fixture(scope="class")
    @classmethod
    def seen(cls, tmp_path_factory):
        with visitors(unpacked(tmp_path_factory.mktemp("data")), READERS) as people:
            command("replay")
            return {name: {who: observed(people[who], name) for who in READERS} for name in GAMES}

    @each_game
    def test_a_game_has_its_values(self, seen, values, name):
        for who in READERS:
            assert_same(seen[name][who].values, values[name][who])

    @each_game
    def test_a_game_has_its_words(self, seen, words, name):
        for who in READERS:
            was = comparable(
                {
                    subject: [
                        reworded(name, subject, each) for each in said if not is_dropped(who, subject, each)
                    ]
                    for subject, said in words[name][who].items()
                }
            )
            posts = {post: without_arrows(plain(markup)) for post, markup in seen[name][who].html.items()}
            kept = {post: [phrase for phrase in was[post] if phrase in text] for post, text in posts.items()}
            assert_same(comparable(seen[name][who].words) | kept, was)


class TestArchives:
    @pytest.fixture(scope="class")
    @classmethod
    def gwen(cls, tmp_path_factory):
        with visitors(data := tmp_path_factory.mktemp("data"), []):
            command("user", "add", "gwen", "--password-stdin", text=PASSWORD)
        with visitors(data, ["gwen"]) as people:
            yield people["gwen"]

    @each_game
    def test_both_pass_their_audit(self, archives, values, name):
        rolls = [roll for subject, roll in values[name]["gwen"].items() if subject.startswith("roll ")]
        for who in READERS:
            assert f"  Rolls: {len(rolls):,}\n" in verified(archives / f"{name}.{who}.jsonl", name, who)

    @each_game
    def test_the_gms_imports_with_its_values(self, archives, gwen, values, name):
        command("import", archives / f"{name}.gwen.jsonl", "--gm", "gwen")
        now, was = observed(gwen, name).values, values[name]["gwen"]
        if GAMES[name]["pending"]:
            # An import voids the pending rolls, which moves their fights on.
            was = {
                subject: value | {"status": "void"} if value == {"status": "pending"} else value
                for subject, value in was.items()
                if subject.startswith(("roll ", "ledger as of "))
            }
            now = {subject: now.get(subject) for subject in was}
        assert_same(now, was)


class TestPlayingOn:
    @pytest.fixture(scope="class")
    @classmethod
    def people(cls, tmp_path_factory):
        with visitors(unpacked(tmp_path_factory.mktemp("data")), MEMBERS) as found:
            yield found

    @each_game
    def test_a_game_goes_on_from_the_middle_of_its_fight(self, people, values, name, tmp_path):
        game, gwen, was = GAMES[name], people["gwen"], values[name]["gwen"]
        path, posts = f"/games/{game['id']}", f"/threads/{game['thread']}/posts"
        assert running(gwen, game)

        finish_rolls(people, game)
        assert gwen.get(f"{path}/pending")["pending"] == []
        if name.startswith("freeform"):
            # Only the GM ends a fight here.
            (before,) = running(gwen, game)
            fight(people, game, until=lambda turns: turns == 12)
            assert running(gwen, game) != [before]
            gwen.post(posts, text=f"[end #{before['id']}]")
        fight(people, game, until=lambda _: not running(gwen, game))
        answer_calls(people, game)
        assert gwen.get(f"{path}/calls")["calls"] == []

        old = {int(subject[5:]): roll for subject, roll in was.items() if subject.startswith("roll ")}
        rulings = len(gwen.listed(f"{path}/rulings", "entries"))
        for ruling in game["rulings"]:
            gwen.post(posts, text=ruling)
        assert len(gwen.listed(f"{path}/rulings", "entries")) >= rulings + len(game["rulings"])

        now = {roll["number"]: roll for roll in gwen.listed(f"{path}/rolls", "rolls")}
        for number, roll in old.items():
            if roll == {"status": "pending"}:
                assert now[number]["faces"]
            else:
                assert now[number].get("faces") == roll.get("faces")
        for who in READERS:
            command("export", game["id"], tmp_path / who, "--as", who)
            assert f"  Rolls: {len(now):,}\n" in verified(tmp_path / who, name, who)


def test_a_worker_carries_out_the_standing_orders_and_finds_all_sound(values, tmp_path):
    timed = [name for name in GAMES if name.endswith("-long")]
    with visitors(unpacked(tmp_path), ["gwen"]) as people:
        gwen = people["gwen"]

        def rolled(name):
            stored = sum(subject.startswith("roll ") for subject in values[name]["gwen"])
            return gwen.get(f"/games/{GAMES[name]['id']}/rolls?after={stored}")["rolls"]

        def audit(game):
            return (found := gwen.get(f"/games/{game['id']}/audit"))["finished"] and found

        for game in GAMES.values():
            gwen.post(f"/games/{game['id']}/audit")
        with process(ROLLBOOK, "worker", env=environment(tmp_path)):
            eventually(lambda: all(map(rolled, timed)), 90)
            eventually(lambda: all(map(audit, GAMES.values())), 90)
        assert [audit(game)["problem"] for game in GAMES.values()] == [None] * len(GAMES)
