PYTHON ?= python3
PORT ?= 8000
FUZZ_SECONDS ?= 90
PEERS_PYTHON ?= 3.12
UV := .uv/bin/uv
BIN := .venv/bin

# The tests and benchmarks start many processes, each of which would compile all its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo dev lint test bench faults fuzz limits test-install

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

test: lint
	$(BIN)/pytest -n 2

bench: dev
	$(BIN)/python -m bench --uv $(UV) --python $(PEERS_PYTHON) $(PARTS)

faults: dev
	$(BIN)/pytest -m long -s tests/faults

limits: dev
	$(BIN)/pytest -m "long or not long" -s tests/fuzz/test_limits.py

test-install: dev
	$(BIN)/pytest -m "long or not long" tests/deploy/test_installing.py

fuzz: $(UV)
	$(UV) sync --quiet --frozen --group fuzz
	for target in tags notation rule_tags archives; do \
		$(BIN)/python -m tests.fuzz.run $$target -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
