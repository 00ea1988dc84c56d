import json
from contextlib import suppress

import pytest
from click.testing import CliRunner

from forum.hosting.cli import main
from rules.refusal import Refused
from rules.sheet_files.reading import LARGEST_FILE, read_sheet
from tests.rules.sheet_files.characters import (
    beyond,
    beyond_class,
    carried,
    effect,
    foundry,
    item,
    modifier,
    pathbuilder,
    read,
)

FILES = [
    beyond(
        beyond_class("Monk", 5, ("Defense", 1, modifier("set", "unarmored-armor-class", statId=5))),
        inventory=[carried("Axe", modifier("bonus", "magic", 1), attackType=1, damage={"diceValue": 6})],
    ),
    foundry(item("Axe", "weapon", effect("Ward", ("system.attributes.ac.bonus", 2, "1")), equipped=True)),
    pathbuilder(weapons=[{"name": "Axe", "die": "d6", "attack": 9}], lores=[["Sailing", 2]]),
]


def damaged(value, wrong):
    """`value` with each of its parts in turn replaced by `wrong`."""
    yield wrong
    if isinstance(value, dict):
        for name, part in value.items():
            yield from (value | {name: found} for found in damaged(part, wrong))
    elif isinstance(value, list | tuple):
        for place, part in enumerate(value):
            yield from ([*value[:place], found, *value[place + 1 :]] for found in damaged(part, wrong))


@pytest.mark.parametrize("wrong", [None, "many", -1e300, [[1]], {"a": 1}])
@pytest.mark.parametrize("file", FILES)
def test_a_wrong_value_anywhere_is_read_or_refused(file, wrong):
    files, sheets = list(damaged(file, wrong)), []
    for found in files:
        with suppress(Refused):
            sheets.append(read(found))
    assert 0 < len(sheets) < len(files)


def test_numbers_in_quotes_are_read_as_numbers():
    ranks = {"stealth": 2, "piloting": 0}
    quoted = pathbuilder(level="5", proficiencies={skill: str(rank) for skill, rank in ranks.items()})
    assert read(quoted) == read(pathbuilder(proficiencies=ranks))


def test_a_wrong_value_is_named_by_its_place():
    with pytest.raises(Refused, match=r"“build\.abilities\.str” should be a number"):
        read(pathbuilder(abilities={"str": "strong"}))


@pytest.mark.parametrize(
    "file", [b"", b"{}", b"[1]", b'{"name": "Or', b"\x89PNG\xff", b"[" * 100_000, b"Dear GM"]
)
def test_another_file_is_told_which_are_read(file):
    with pytest.raises(Refused, match=r"D&D Beyond.*Foundry.*Pathbuilder"):
        read_sheet(file)


def test_size_and_names_are_bounded():
    with pytest.raises(Refused, match="at most 10 MiB"):
        read_sheet(b" " * (LARGEST_FILE + 1))
    assert read(pathbuilder(name="\x1bO\nrla" + "a" * 500)).name == "O rla" + "a" * 75


def run(tmp_path, file, *options):
    (tmp_path / "orla.json").write_text(json.dumps(file, indent=1), encoding="utf-8-sig", newline="\r\n")
    return CliRunner().invoke(main, ["sheet", str(tmp_path / "orla.json"), *options])


def test_the_command_prints_totals(tmp_path):
    printed = json.loads(run(tmp_path, foundry(), "--json").stdout)
    assert [printed[field] for field in ("name", "level", "ac", "max_hp")] == ["Orla", 5, 13, 44]
    assert (printed["abilities"]["cha"], printed["skills"]["sleight_of_hand"], printed["saves"]["dex"]) == (
        18,
        6,
        3,
    )
    assert "\nHP: 44 of 44\n" in run(tmp_path, foundry()).stdout


def test_the_command_refuses_another_file(tmp_path):
    result = run(tmp_path, {"messages": []}, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Pathbuilder" in result.stderr
