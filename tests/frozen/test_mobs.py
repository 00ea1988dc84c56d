"""0.2.0 wrote mob.jsonl: `[mob Goblin 2]`, of a sheet with two rolls of 1d6 and a counter of its own."""

from pathlib import Path

from tests.events.audit.forging import verified


def test_an_old_mob_passes_its_audit_whatever_its_sheet_repeats():
    archive = (Path(__file__).parent / "0.2.0" / "mob.jsonl").read_bytes()
    assert verified(archive).errata == {"listed-mob": [5]}
