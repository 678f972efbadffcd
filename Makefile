PYTHON ?= python3
BIN := .venv/bin
# Many tests start the bot anew, which is slow with no bytecode. Many wait, so four workers suit even two cores.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q

.PHONY: sandbox demo test lint pytest run test-slow test-browser bench docs

sandbox: .venv/sandbox.ok
	$(BIN)/woundkeeper sandbox $(if $(SYSTEM),--system $(SYSTEM))

demo: .venv/sandbox.ok
	$(BIN)/woundkeeper sandbox --text --seed 1 < docs/demo.txt

test: lint pytest

lint: .venv/dev.ok
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/dev.ok
	$(PYTEST) -n 4

run: .venv/sandbox.ok
	$(BIN)/woundkeeper run

test-slow: .venv/dev.ok
	$(PYTEST) -n 4 -m slow

test-browser: .venv/dev.ok
	$(PYTEST) -n 3 -m browser tests/bot/sandbox tests/bot/replies

bench: .venv/dev.ok
	$(BIN)/python -m benchmarks

docs: .venv/dev.ok
	$(BIN)/python -m docs.generate

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.ok: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q --no-compile -c constraints.txt -e ".[$*]"
	touch $@
