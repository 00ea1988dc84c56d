"""python -m tests.fuzz.run TARGET [libFuzzer's options]. An input that fails is saved in found/."""

import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

from tests.fuzz.mutating import MUTATORS

with atheris.instrument_imports(include=["rules", "events"]):
    from rules.registry import SYSTEMS
    from tests.fuzz.targets import FOUND, TARGETS

    list(SYSTEMS.values())


def mutate(data, longest, seed):
    if name in MUTATORS and seed % 5:
        with suppress(ValueError, RecursionError):
            return MUTATORS[name](data, seeds, random.Random(seed))[:longest]
    return atheris.Mutate(data, longest)


name, *options = sys.argv[1:]
# libFuzzer ends the process itself and clears nothing up, so all that it makes goes in one ignored folder.
corpus = Path(".fuzz", name)
corpus.mkdir(parents=True, exist_ok=True)
tempfile.tempdir = str(corpus.parent)
FOUND.mkdir(exist_ok=True)
with TARGETS[name]() as (check, seeds):
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = ["-timeout=10", "-rss_limit_mb=1024", "-max_len=4000", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup(
        [name, str(corpus), f"-artifact_prefix={FOUND}/{name}-", *limits, *options],
        check,
        custom_mutator=mutate,
    )
    atheris.Fuzz()
