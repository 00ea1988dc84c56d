import pytest

from tests.fuzz.targets import FOUND, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_what_the_fuzzer_found_and_a_sample_of_its_seeds_pass(name):
    with TARGETS[name]() as (check, seeds):
        assert len(seeds) > 20
        for data in [*seeds[:: len(seeds) // 20], *(path.read_bytes() for path in FOUND.glob(f"{name}-*"))]:
            check(data)
