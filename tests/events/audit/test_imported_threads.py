from tests.events.audit.forging import Forgery, archive_of, verified, wrong
from tests.support.exports import chat, imported
from tests.support.logs import log_size


def test_a_forged_import_is_found_out(table):
    table.gale.post(table.thread, "[roll 1d6]")
    begun = log_size(table.site, table.game)
    imported(table, chat(("ann", "One"), ("bo", "Two")))
    archive, post, finished = archive_of(table.site, table.game, table.gale.account.id), begun + 1, begun + 4
    verified(Forgery(archive).signed(table.site.signer))
    for position, kind, change, cause in [
        (begun, "import-begun", {"by": 2}, "isn't a GM"),
        (begun, "import-begun", {"thread": 999}, "another place, thread"),
        (post, "imported-post", {"by": 2}, "isn't a GM"),
        (post, "imported-post", {"number": 1}, "next step"),
        (post, "imported-post", {"member": 9}, "no such"),
        (post, "imported-post", {"speaker": 1}, "doesn't exist"),
        (post, "imported-post", {"whispers": 1}, "lacks a whisper"),
        (post, "segment", {"source": "\ufffc0\ufffc"}, "slot for a tag"),
        (post, "segment", {"to": "table"}, "another thread or post"),
        (finished, "import-finished", {"posts": 3}, "next step"),
    ]:
        (forgery := Forgery(archive)).part(position, kind).update(change)
        assert cause in str(wrong(forgery.signed(table.site.signer))), change
    for at, kind in ((begun - 2, "plan"), (begun - 1, "dice")):
        forgery = Forgery(archive)
        forgery.events[post]["parts"].append(forgery.events[at]["parts"][forgery.index(at, kind)])
        assert "can't have these parts" in str(wrong(forgery.signed(table.site.signer)))
