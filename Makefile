PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test test-matrix soak lint benchmark

demo: $(VENV)/.installed
	$(BIN)/thetamart demo --out report

test: lint
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

# Needs python3.11 and python3.13. A PostgreSQL that the machine lacks is downloaded.
test-matrix:
	THETAMART_PG_VERSION=15 $(MAKE) test PYTHON=python3.11 VENV=.venv-3.11
	THETAMART_PG_VERSION=18 $(MAKE) test PYTHON=python3.13 VENV=.venv-3.13

soak: $(VENV)/.installed-dev
	PYTHONPATH=tests $(BIN)/python benchmarks/soak.py

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes 0 dbt_project/models dbt_project/tests/*.sql examples calibration

benchmark: $(VENV)/.installed-dev
	$(PIP) --editable '.[benchmarks]'
	$(BIN)/python benchmarks/fit_speed.py
	$(BIN)/python benchmarks/study_speed.py
	$(BIN)/python benchmarks/model_speed.py
	PYTHONPATH=tests $(BIN)/python benchmarks/link_speed.py
	$(BIN)/python benchmarks/marks_speed.py
	$(BIN)/python benchmarks/build_speed.py
	$(BIN)/python benchmarks/pipeline_speed.py
	$(BIN)/python benchmarks/national_scale.py

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(PIP) --editable '.[dev]'
	touch $@
