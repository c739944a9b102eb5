# Every target makes its own virtual environment first. PYTHON=... chooses the interpreter.
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && { echo $$p; break; }; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
AXE_VERSION := 4.14.1
RUNTIME := .venv/pyodide/pyodide.asm.wasm
AXE := .venv/axe/.version-$(AXE_VERSION)
FOR_TESTS := .venv/.dev $(if $(shell command -v npm),axe runtime)
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run install axe runtime test test-long test-portable test-wine lint bench clean

run: install  ## serve the bundled games; ARGS="--port 0" passes flags
	@$(BIN)/eventgame serve $(ARGS)

install: .venv/.run

axe: $(AXE)  ## axe-core, for the accessibility tests; needs npm

runtime: $(RUNTIME)  ## Pyodide, for the tests of export; needs npm

test: $(FOR_TESTS)  ## ARGS="-k box" passes flags
	$(PYTEST) -m 'not long' $(ARGS)

test-long: $(FOR_TESTS)  ## the sweeps and long browser runs that `test` leaves out
	$(PYTEST) -m long $(ARGS)

test-portable:  ## the whole suite, on the paths that Windows takes
	EVENTGAME_TEST_PORTABLE=1 $(MAKE) test test-long

test-wine: .venv/.dev  ## the disk layer and some commands on Windows' Python; needs wine and micromamba
	tests/windows/under-wine $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench runtime  ## ARGS="replay" runs one benchmark
	$(BIN)/python -m benchmarks $(ARGS)

clean:  ## leaves saves/ alone
	rm -rf .venv .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache benchmarks/peers/node_modules

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "eventgame needs Python 3.11 or later. Name one with PYTHON=..." >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing eventgame in .venv ..."
	@$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q eventgame
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@$(BIN)/python -m compileall -q eventgame
	@touch $@ .venv/.run

.venv/.bench: .venv/.dev benchmarks/peers/package.json
	$(INSTALL) --editable '.[bench]'
	cd benchmarks/peers && npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(AXE): | $(BIN)/pip
	npm install --prefix $(@D) --no-save --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error \
		axe-core@$(AXE_VERSION)
	@touch $@

$(RUNTIME): eventgame/export/runtime.py | .venv/.dev
	$(BIN)/python -c 'import pathlib, eventgame.export.runtime as runtime; runtime.fetch(pathlib.Path("$(@D)"), print)'
	@touch $@
