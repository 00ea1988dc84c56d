import pytest

from tests.rules.fursona.cast import table
from tests.rules.pages import examples, run_example


@pytest.mark.parametrize("example", examples("table.md"))
def test_an_example_of_the_shared_tags_plays_as_printed(example):
    run_example(table(), example)


@pytest.mark.parametrize("example", examples("fursona.md"))
def test_an_example_of_fursona_plays_as_printed(example):
    run_example(
        table(optional=example.startswith("#")), example.partition("\n")[2] if example[0] == "#" else example
    )
