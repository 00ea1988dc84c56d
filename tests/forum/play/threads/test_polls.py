import re
import time
from html import unescape

import pytest

from events.writing.deadlines import carry_out_deadline
from events.writing.takedowns import PostEraser
from tests.events.audit.forging import archive_of, verified
from tests.events.audit.mutating import mutations
from tests.support.logs import number
from tests.support.people import PASSWORD, Table


def polls(table, who, query=""):
    return who.api("GET", f"/games/{table.game}/polls{query}")["polls"]


def votes(poll):
    return [choice["votes"] for choice in poll["choices"]]


def tap(table, who, words):
    """Sends what the card's button with `words` in its tag does."""
    tags = map(unescape, re.findall(r'name="tag" value="([^"]+)"', who.page(f"/threads/{table.thread}")))
    return who.submit(f"/games/{table.game}/actions", tag=next(tag for tag in tags if words in tag))


def test_a_tap_votes_with_no_post_and_the_poll_can_be_read_as_of_a_post(table):
    gale, ann, bo = table.gale, table.ann, table.bo
    first = gale.post(table.thread, "[poll <b>Which</b> way? Left (secret), Right (2 miles); Back]")["id"]
    assert "Poll: &lt;b&gt;Which&lt;/b&gt; way?" in ann.page("/")
    assert f'/threads/{table.thread}/unread">Poll: ' in ann.page("/")
    assert '<a href="#poll-1"><small>Waiting on you' in ann.page(f"/threads/{table.thread}")
    assert tap(table, ann, "Left").status_code == 303
    assert "Poll: " not in ann.page("/")
    second = bo.post(table.thread, "Hm.")["id"]
    tap(table, ann, "Back")
    closed = bo.api("PUT", f"/games/{table.game}/polls/1/vote", choices=[2])
    assert (closed["status"], closed["outcome"]) == ("closed", "“Back” wins with 2 votes.")
    assert [votes(polls(table, bo, f"?post={post}")[0]) for post in (first, second)] == [[0, 0], [1, 0]]
    assert 'name="tag"' not in bo.page(f"/games/{table.game}/polls?post={second}")
    assert len(bo.api("GET", f"/threads/{table.thread}/posts")["posts"]) == 2

    assert "Poll closed: " in gale.page("/")
    tap(table, gale, "result")
    assert 'id="poll-1"' not in bo.page(f"/threads/{table.thread}")
    assert "“Back” wins with 2 votes." in bo.page(f"/games/{table.game}/polls")


def test_a_list_on_lines_is_one_poll_and_several_boxes_are_one_vote(table):
    text = 'Well?\n\n[poll="Buy what?" multi]\n* Rope\n* Oil, for lamps\n* A mule\n[/poll]\n\nHurry.'
    post = table.gale.post(table.thread, text)
    assert ("/poll" in post["html"], "Hurry." in post["html"]) == (False, True)
    page = table.ann.page(f"/threads/{table.thread}")
    boxes = [*map(unescape, re.findall(r'name="answer-0" value="([^"]+)"', page))]
    table.ann.submit(
        f"/games/{table.game}/actions", tag="[vote CHOICE #1]", answered="", **{"answer-0": boxes[1:]}
    )
    table.gale.api("PATCH", f"/posts/{post['id']}", text=text.replace("Hurry", "Quick"))
    assert [votes(poll) for poll in polls(table, table.bo)] == [[0, 1, 1]]
    assert table.bo.request("PUT", f"/games/{table.game}/polls/1/vote", choices=[4]).status_code == 422
    assert verified(archive_of(table.site, table.game, table.bo.account.id)).trusted == []


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("[poll Which way? Left]", "two or more choices"),
        ("[poll Do we go north?]\n- North\n- South", "end it with [/poll]"),
        ("[poll=“Who?” secrt]\nAldo\nBrin\n[/poll]", "“secrt” isn"),
        ("[poll]\nLeft\n[whisper GM]Right[/whisper]\n[/poll]", "only the choices"),
        ("[poll close=2031-01-01T10:00Z]\nLeft\nRight\n[/poll]", "as a length of time"),
    ],
)
def test_a_refused_poll_comes_back_in_the_reply_box(table, text, refusal):
    answer = table.ann.submit(f"/threads/{table.thread}", text=text)
    assert (answer.status_code, refusal in answer.text, text in answer.text) == (422, True, True)


def test_a_secret_ballot_looks_the_same_to_others_whichever_way_it_went(table):
    gale, ann, bo, game = table.gale, table.ann, table.bo, table.game
    gale.post(table.thread, "[secret poll Who? Aldo, Brin]")
    seen = []
    for choice in ("Aldo", "Brin"):
        post = ann.post(table.thread, f"So. [vote {choice}: Zzwhy]")["id"]
        told = str(bo.api("GET", f"/posts/{post}")) + bo.page(f"/threads/{table.thread}?quote={number(post)}")
        assert ("Zzwhy" in told, "votes for" in told, f"[vote {choice}:" in told) == (False, False, False)
        seen.append(polls(table, bo))
    assert seen[0] == seen[1]
    assert (votes(seen[0][0]), votes(polls(table, gale)[0])) == ([None, None], [0, 1])
    tap(table, bo, "Aldo")
    assert "being counted" in bo.page(f"/threads/{table.thread}")
    carry_out_deadline(table.site, game)
    assert [(c["votes"], c["voters"]) for c in polls(table, bo)[0]["choices"]] == [(1, [3]), (1, [])]
    assert "Poll tied: Who?" in gale.page("/")


def test_a_gms_audit_fails_every_change_and_a_players_fails_or_lists_it(table):
    gale, ann, bo, thread, game = table.gale, table.ann, table.bo, table.thread, table.game
    gale.post(thread, "[whisper ann][poll Tell him?][/whisper] [poll Up or down? (secret, 1 day)]")
    for who, poll, choice in ((ann, 1, 1), (ann, 2, 1), (bo, 2, 2)):
        who.api("PUT", f"/games/{game}/polls/{poll}/vote", choices=[choice])
    carry_out_deadline(table.site, game)
    gale.post(thread, "[poll decide Up] [poll In or out? (majority)] [poll deadline 1 day] [vote In]")
    bo.post(thread, "[vote In]")
    archives = {who: archive_of(table.site, game, who.account.id) for who in (gale, bo)}
    assert verified(archives[gale]).trusted == []
    assert {each.doubt for each in verified(archives[bo]).trusted} <= {"sealed", "unread"}
    assert [(each.position, each.names) for each in mutations(archives[gale]) if not each.fails] == []
    missed = [each for each in mutations(archives[bo]) if not each.fails]
    assert [(each.position, each.names) for each in missed if each.kind == "facts" and not each.listed] == []


def test_prose_from_before_polls_stays_prose(table, monkeypatch):
    prose = "[poll] the crew, [vote early]. [poll]Left or right[/poll] [poll] a [sic] b [/poll]"
    with monkeypatch.context() as earlier:
        earlier.setattr("events.writing.drafts._verbs", lambda _: frozenset({"roll"}))
        post = table.ann.post(table.thread, f"Before. {prose} [roll 1d6]")["id"]
    assert prose in table.bo.page(f"/threads/{table.thread}")
    edited = table.ann.api("PATCH", f"/posts/{post}", text=f"After. {prose} [roll 1d6]")
    assert (prose in edited["html"], polls(table, table.gale)) == (True, [])
    assert verified(archive_of(table.site, table.game, table.gale.account.id)).derived == 1


@pytest.mark.parametrize("asker", ["ann", "bo"])
def test_a_poll_whose_last_voter_leaves_waits_on_its_asker_or_else_the_gm(table, asker):
    getattr(table, asker).post(table.thread, "[poll Left or right?]")
    tap(table, table.ann, "Left")
    keeper, other = (table.ann, table.gale) if asker == "ann" else (table.gale, table.ann)
    assert "Everyone has voted" not in keeper.page("/")
    table.gale.api("PATCH", f"/games/{table.game}/members/3", role="gone")
    assert ["Everyone has voted: Left or right?" in who.page("/") for who in (keeper, other)] == [True, False]
    tap(table, keeper, "poll close")
    assert "Poll closed: Left or right?" in keeper.page("/")


def test_a_post_that_an_admin_erases_takes_its_polls_words_with_it(table):
    post = table.ann.post(table.thread, "[poll Zzrude? Zzworse, Zzworst]")["id"]
    table.ann.api("PUT", f"/games/{table.game}/polls/1/vote", choices=[2])
    table.gale.actor(table.game).write("erase", PostEraser(table.site, table.game, number(post)).erase)
    for path in ("/", f"/threads/{table.thread}", f"/games/{table.game}/polls"):
        assert re.findall("Zzrude|Zzwors", table.bo.page(path)) == []
    assert votes(table.bo.api("PUT", f"/games/{table.game}/polls/1/vote", choices=[2])) == [0, 2]
    verified(archive_of(table.site, table.game, table.gale.account.id))


def test_voting_goes_on_when_the_asker_is_forgotten(app):
    table = Table.of(app, "freeform")
    table.ann.post(table.thread, f"[poll {'A long story, ' * 9}so which? Up, Down] [vote Down]")
    table.ann.api("POST", "/account/deletion", password=PASSWORD)
    tap(table, table.bo, "Up")
    (poll,) = polls(table, table.bo)
    assert (poll["question"], poll["outcome"]) == ("…", "“Up” and “Down” tie with 1 vote each.")


def test_a_closed_threads_poll_takes_no_vote_until_the_thread_is_reopened(table):
    gale, ann, thread = table.gale, table.ann, f"/threads/{table.thread}"
    gale.post(table.thread, "[poll Which way? Left, Right]")
    gale.api("PATCH", thread, closed=True)
    assert "[vote " not in ann.page(thread) + ann.page(f"/games/{table.game}/polls")
    assert "Poll: " not in ann.page("/")
    for refused in (
        ann.request("PUT", f"/games/{table.game}/polls/1/vote", choices=[1]),
        ann.request("POST", f"/games/{table.game}/actions", tag="[vote Left #1]"),
    ):
        assert refused.json["message"] == "This poll's thread is closed. A GM can reopen it."
    gale.api("PATCH", thread, closed=False)
    tap(table, ann, "Left")
    assert votes(polls(table, ann)[0]) == [1, 0]


def test_a_page_stops_offering_a_vote_in_the_second_that_the_poll_closes(table, monkeypatch):
    def offered_at(second):
        monkeypatch.setattr(time, "time", lambda: second)
        return "[vote " in table.ann.page(f"/threads/{table.thread}")

    opened = int(time.time()) // 60 * 60 + 90
    assert not offered_at(opened)
    table.gale.post(table.thread, "[poll Which way? Left, Right (closes in 1 hour)]")
    assert [offered_at(opened + seconds) for seconds in (3599, 3600)] == [True, False]
