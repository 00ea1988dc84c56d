from random import Random

from rules.table.rolls.numbers import has_number, with_number


def test_packed_numbers_answer_as_a_set_does():
    rng, packed, model = Random(1), b"", set()
    for number in rng.choices(range(1, 400), k=200):
        packed, model = with_number(packed, number), model | {number}
        assert {each for each in (*range(-1, 401), 10**18) if has_number(packed, each)} == model
    assert list(memoryview(packed).cast("I")) == sorted(model)
