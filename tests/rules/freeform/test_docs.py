import pytest

from tests.rules.freeform.cast import table
from tests.rules.pages import examples, run_example


@pytest.mark.parametrize("example", examples("freeform.md"))
def test_an_example_of_freeform_plays_as_printed(example):
    run_example(table(), example)
