# `make games` and `make test` set up .venv on first use. They need only Python 3.11 or newer.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: games test test-windows lint bench pictures clean

games: $(VENV)/.runs
	$(BIN)/printplay build --all --out output

test: $(VENV)/.develops
	$(BIN)/python -m compileall -q generator
	$(BIN)/pytest -q -n auto

test-windows: $(VENV)/.develops
	tests/windows/prepare $(BIN)/python $(VENV)/windows
	PRINTPLAY_WINDOWS=$(VENV)/windows $(BIN)/pytest -q tests/windows/under_wine.py

lint: $(VENV)/.develops
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes --package typescript@7.1.2 tsc -p jsconfig.json
	npx --yes @biomejs/biome@2.6.11 ci

bench: $(VENV)/.develops
	$(BIN)/python -m compileall -q generator
	$(BIN)/python -m benchmarks.beside_typst
	$(BIN)/python -m benchmarks.builds
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.importing
	$(BIN)/python -m benchmarks.preview 10
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.editor

pictures: $(VENV)/.develops
	$(BIN)/python docs/pictures/make.py

clean:
	rm -rf $(VENV) dist output/*/

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.develops: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.runs
