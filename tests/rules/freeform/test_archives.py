from tests.events.audit.forging import archive_of, verified
from tests.rules.freeform.cast import GOBLIN, MARA, TOBIN


def test_everyones_archive_verifies_and_holds_only_their_secrets(table, site):
    def save(person, form, answers):
        typed = {name: str(answer) for name, answer in answers.items()}
        person.api("POST", f"/games/{table.game}/forms/{form}", answers=typed)

    luck = {"counter-1-name": "HP", "counter-2-name": "Luck", "counter-2-seen-by": "player and GMs"}
    save(table.gale, "rules", {"rule-add-the-d20-sheet": "on", **luck})
    form = table.gale.api("GET", f"/games/{table.game}/forms/npc")["form"]
    named = {f["label"]: f["name"] for section in form["sections"] for row in section["rows"] for f in row}
    hidden = {named["Luck"]: 765_432, named["Secrets"]: "owes the Duke"}
    save(table.ann, "character", {"name": "Mara", **MARA, named["HP"]: 24, **hidden})
    save(table.bo, "character", {"name": "Tobin", **TOBIN, named["HP"]: 16})
    save(
        table.gale, "npc", {"name": "Goblin", **GOBLIN, named["HP"]: 876_543, named["GM's notes"]: "a coward"}
    )
    table.gale.post(table.thread, "[approve Mara] [approve Tobin] [initiative Mara, Tobin, Goblin]")
    table.ann.post(table.thread, "[spend Luck 1] [damage Goblin, Tobin Slash] [order roll Longsword] [rest]")
    table.gale.post(table.thread, "[void #4: a wall] [skip] [mob Goblin 2] [rest party] [retire Mara] [end]")

    of = {p.name: archive_of(site, table.game, p.account.id) for p in (table.gale, table.ann, table.bo)}
    assert [verified(archive).rolls for archive in of.values()] == [4, 4, 4]
    for secrets, holders in {
        (b":765432", b"the Duke"): ["gale", "ann"],
        (b":876543", b"a coward"): ["gale"],
    }.items():
        for secret in secrets:
            assert [name for name, archive in of.items() if secret in archive] == holders, secret
