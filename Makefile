# Needs only Python 3.11+ and make. docs/deployment.md explains the variables.
PYTHON ?=
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
HOST = 127.0.0.1
PORT = 8000

BIN = .venv/bin
PIP = $(BIN)/python -m pip --disable-pip-version-check
PYTEST = $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile

.PHONY: help install run test lint constraints
.NOTPARALLEL:

help:
	@echo "make run          install what is needed and start the site (PORT=$(PORT))"
	@echo "make test         run the linters and every test"
	@echo "make lint         run only the linters"
	@echo "make install      build .venv, with the tools for development and training"
	@echo "make constraints  pin the newest versions of the dependencies"

install: .venv/.development

run: .venv/.runtime
	@exec $(BIN)/scisumm serve --host $(HOST) --port $(PORT)

test: lint
	DATABASE_URL= REDIS_URL= $(PYTEST)
	@if [ "$$CI" = true ] || scripts/services has postgres; then \
		echo "The database tests again, on PostgreSQL"; \
		REDIS_URL= scripts/services with postgres $(PYTEST) -p tests.database_only; \
	else \
		echo "Skipped the database tests on PostgreSQL: it is not installed."; \
	fi

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL= $(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.settings

constraints: .venv/.created
	$(BIN)/python scripts/pin_dependencies.py

.venv/.created:
	@for python in $(or $(PYTHON),python3 python3.13 python3.12 python3.11 python3.14 python); do \
		if $$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
			exec $$python -m venv .venv; \
		fi; \
	done; \
	echo "SciSumm needs Python 3.11 or newer. If you have it: make PYTHON=/path/to/python" >&2; \
	exit 1
	@touch $@

.venv/.runtime: .venv/.created pyproject.toml constraints.txt
	@echo "Installing into .venv. The first time takes a few minutes."
	@scripts/prefer-cpu-torch $(BIN)/python "$(TORCH_INDEX)"
	$(PIP) install --constraint constraints.txt --editable .
	@touch $@

.venv/.development: .venv/.runtime
	$(PIP) install --quiet --constraint constraints.txt --editable '.[dev,train]'
	@touch $@
