PYTHON ?= python3
PORT ?= 8000
FUZZ_SECONDS ?= 90
PEERS_PYTHON ?= 3.12
UV := .uv/bin/uv
BIN := .venv/bin

# The tests and benchmarks start many processes, each of which would compile all its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo dev programs lint test bench faults fuzz limits mutations test-install

install: $(UV)
	$(UV) sync --quiet --frozen --no-dev --inexact

demo: install
	$(BIN)/rollbook demo --port $(PORT)

dev: $(UV)
	$(UV) sync --quiet --frozen

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

programs:
	@PYTHON=$(PYTHON) tests/set-up

# The programs come first, even under -j: making the environment may need one of them.
test: programs
	$(MAKE) --no-print-directory lint
	$(BIN)/pytest -n 2

bench: programs dev
	$(BIN)/python -m bench --uv $(UV) --python $(PEERS_PYTHON) $(PARTS)

faults: programs dev
	$(BIN)/pytest -m long -s tests/faults
	$(BIN)/pytest -m long tests/browser/test_two_devices.py tests/browser/test_frozen_rolls.py

limits: dev
	$(BIN)/pytest -m "long or not long" -s tests/fuzz/test_limits.py tests/fuzz/test_loads.py

mutations: dev
	$(BIN)/pytest -m long -s tests/events/audit/test_mutations.py tests/frozen/test_forgeries.py

test-install: programs dev
	$(BIN)/pytest -m "long or not long" tests/deploy/test_installing.py

fuzz: $(UV)
	$(UV) sync --quiet --frozen --group fuzz
	for target in tags notation rule_tags archives; do \
		$(BIN)/python -m tests.fuzz.run $$target -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
