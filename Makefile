PYTHON ?= $(if $(filter Windows_NT,$(OS)),py,python3)
PORT ?= 8000
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal
# These start a browser or a server, replay a release, walk every route, or play at random.
SLOW_TESTS := browser campaign/live campaign/site evenings postgres releases routes
# These test the rules, or how a browser lays a page out and takes input. The database makes no difference.
NO_DATABASE_TESTS := rules $(patsubst %,browser/test_%.py,keyboard pages phone_app print rail rules slow_link small_screens support)
FORMAT_STATIC := $(BIN)/deno fmt --quiet --no-config --line-width 120 static/css static/js

.PHONY: run test test-fast test-postgres test-browsers format lint bench browser

run: .venv/run.stamp
	$(BIN)/python manage.py serve --port $(PORT) $(if $(LAN),--lan)

test: .venv/dev.stamp browser
	$(PYTEST) $(ARGS)

test-fast: .venv/dev.stamp
	$(PYTEST) $(SLOW_TESTS:%=--ignore tests/%) $(ARGS)

test-postgres: .venv/dev.stamp browser
	$(BIN)/python -m tests.postgres.cluster $(PYTEST) $(NO_DATABASE_TESTS:%=--ignore tests/%) $(ARGS)

test-browsers: .venv/dev.stamp
	SE_OFFLINE=true xvfb-run -a -s "-screen 0 1600x1100x24" dbus-run-session $(BIN)/python -m pytest tests/engines $(ARGS)

format: .venv/dev.stamp
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet --warn
	$(FORMAT_STATIC)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint --check
	$(FORMAT_STATIC) --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/dev.stamp browser
	$(BIN)/python -m tests.bench $(ARGS)

browser: .venv/dev.stamp
	@$(BIN)/python -m tests.browser.chromium

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tableside needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run.stamp: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing Tableside into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing Tableside and its test tools into .venv ..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/run.stamp
