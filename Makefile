PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-wine lint docs benchmark

demo: .venv/installed
	$(BIN)/tally demo

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

test-wine: .venv/installed-dev .venv/installed-wine
	tests/under-wine tests/core tests/front

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed-dev
	$(BIN)/python -m tests.manual

benchmark: .venv/installed-dev .venv/installed-benchmark
	$(BIN)/python -m compileall -q ledger projections cli
	$(BIN)/python -m tests.benchmark $(SIZES)

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "tally needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name a newer one: make PYTHON=python3.13 $(MAKECMDGOALS)" % sys.version_info[:2])'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
