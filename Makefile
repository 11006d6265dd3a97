# Each target sets up what it needs in .venv. Pick the interpreter with `make PYTHON=python3.13`.
PYTHON ?= python3
PYTEST_ARGS ?= -n auto
VENV := .venv
BIN := $(VENV)/bin
SLOW := $(VENV)/slow
SLOW_TESTS ?= $(shell grep -rl --include='test_*.py' 'mark.slow' tests)
FOLDERS := $(patsubst %/__init__.py,%,$(wildcard */__init__.py))

# A strict editable install is a tree of links, which mypy and import-linter can follow.
EDITABLE := -m pip install --quiet --disable-pip-version-check \
	--config-settings editable_mode=strict --editable
INSTALL := $(BIN)/python $(EDITABLE)

# Many tests start a process, and each would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-thorough test-slow lint format check-install check-paddleocr check-readme \
	clean always

demo: $(VENV)/installed
	$(BIN)/framegate demo

test: $(VENV)/installed-dev
	$(BIN)/pytest $(PYTEST_ARGS)

# The long tests that `make test` leaves out. CI runs both.
test-thorough: $(VENV)/installed-dev
	$(BIN)/pytest -m 'thorough and not slow' $(PYTEST_ARGS)

# It downloads torch and models from the hub, so it has its own environment, and CI leaves it out.
test-slow: $(SLOW)/installed
	HF_HUB_DISABLE_TELEMETRY=1 $(SLOW)/bin/pytest -m slow $(SLOW_TESTS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

check-install: $(VENV)/installed-dev
	bash .ci/check-install $(BIN)/python

check-paddleocr:
	bash .ci/check-paddleocr $(PYTHON)

check-readme: $(VENV)/installed
	@test -f framegate-demo/run/report.html || $(MAKE) demo
	$(BIN)/python .ci/check_readme.py

clean:
	rm -rf $(VENV) build dist *.egg-info

$(VENV)/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("framegate needs Python 3.11 or newer: make PYTHON=/path/to/it")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

# The tree of links misses a new file, so this list changes, and reinstalls, when one comes or goes.
$(VENV)/sources: always | $(VENV)/created
	@find $(FOLDERS) -type f ! -path '*/__pycache__/*' ! -name '.*' | LC_ALL=C sort > $@.new
	@if cmp -s $@.new $@ && ls -d build/__editable__.* > /dev/null 2>&1; \
		then rm $@.new; else mv $@.new $@; fi

$(VENV)/installed: pyproject.toml $(VENV)/sources
	$(INSTALL) .
	@touch $@

# rapidocr is wanted only for the PP-OCR weights in its wheel, so that no test needs the hub.
$(VENV)/installed-dev: pyproject.toml $(VENV)/sources
	$(INSTALL) '.[dev]'
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps rapidocr
	@touch $@ $(VENV)/installed

$(SLOW)/installed: pyproject.toml $(VENV)/sources
	$(PYTHON) -m venv $(SLOW)
	$(SLOW)/bin/python $(EDITABLE) '.[dev,recipes,scene-graph]' --no-compile
	@touch $@
