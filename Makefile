PYTHON ?= python3
UV := .uv/bin/uv
BIN := .venv/bin

.PHONY: install demo lint test bench

install: $(UV)
	$(UV) sync --quiet --frozen --no-dev --inexact

demo: install
	$(BIN)/rollbook demo

lint: $(UV)
	$(UV) sync --quiet --frozen
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/pytest -n 2

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
