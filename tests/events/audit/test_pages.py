"""A changed server lets a player do to a page what they may not."""

from tests.events.audit.forging import Forgery, archive_of, verified, wrong


def test_a_forged_change_to_a_page_is_found(table):
    gale, ann = table.gale, table.ann
    text = "Warm. [whisper GM]A trap.[/whisper]"
    page = gale.api("POST", f"/games/{table.game}/pages", title="Inn", text=text, editors=[2])["id"]
    ann.api("PATCH", f"/pages/{page}", title="The Inn")
    ann.api("PUT", f"/pages/{page}/text", text="Hot.")
    archive = archive_of(table.site, table.game, gale.account.id)
    verified(archive)
    for forge, reason in [
        (lambda log: log.part(-1, "page-revised").update(by=3), "edited by someone who couldn't"),
        (lambda log: log.part(-1, "page-revised").update(whispers=[]), "drops a whisper"),
        (lambda log: log.part(-1, "page-revised").update(whispers=[1]), "isn't a whisper of its page"),
        (lambda log: log.part(-1, "page-revised").update(previous=0), "doesn't follow"),
        (lambda log: log.part(-1, "segment").update(to="table"), "another kind or audience"),
        (lambda log: log.part(-2, "page-set").update(by=3), "changed by someone who couldn't"),
        (lambda log: log.part(-2, "page-set")["page"].update(editors="table"), "changed by someone"),
        (lambda log: log.part(-2, "page-set")["page"].update(deleted=True), "changed by someone"),
    ]:
        forge(log := Forgery(archive))
        assert reason in str(wrong(log.signed(table.site.signer)))
