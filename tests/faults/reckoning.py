"""What has to be true after any fault."""

from collections import Counter

from events.audit.database import audit_game
from events.log.parts import Text
from tests.support.logs import logged


def assert_nothing_lost_or_doubled(players):
    table, acknowledged = players.table, players.acknowledged
    typed = [part.text for event in logged(table.site, table.game) for part in event.all(Text)]
    assert sorted(text for text in typed if text.startswith("Post ")) == sorted(a.text for a in acknowledged)

    told = sorted((roll["number"], roll["faces"]) for a in acknowledged for roll in a.post["rolls"])
    assert [(roll["number"], roll["faces"]) for roll in _all(table, "rolls", "rolls")] == told

    kinds, ledger = Counter(a.kind for a in acknowledged), _all(table, "ledger", "entries")[::-1]
    assert min(kinds["roll"], kinds["award"], kinds["spend"]) > 0
    assert Counter(entry["change"] for entry in ledger) == {1: 1 + kinds["award"], -1: kinds["spend"]}
    held = 0
    for entry in ledger:
        held += entry["change"]
        assert entry["balance"] == held >= 0

    report, _ = audit_game(table.site, table.game)
    assert report.derived == len(told)
    print(f"\n{len(acknowledged)} posts, {len(told)} rolls, {kinds['spend']} tokens: {dict(players.answers)}")


def _all(table, call, key):
    found, url = [], f"/games/{table.game}/{call}"
    while url:
        page = table.gale.api("GET", url)
        found, url = found + page[key], page["next"]
    return found
