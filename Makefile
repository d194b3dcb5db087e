# Each target sets up all it needs. Python 3.11 or later is the only thing assumed.

# Programs that the tests run. scripts/need.sh knows where each comes from.
TEST_PROGRAMS := redis-server chromium
TEST_PROGRAMS_IF_POSSIBLE := dovecot nginx caddy node npm curl jq openssl WebKitWebDriver Xvfb
TEST_PROGRAMS_IF_POSSIBLE += chromium-headless-shell
# Postfix starts only as root, and installing it replaces any other mail server.
TEST_PROGRAMS_IF_POSSIBLE += $(if $(filter 0,$(shell id -u)),postfix)

# Enough to start every process, and to send, read and answer a mail.
BOUNDS_TESTS := tests/cli/test_up.py tests/service/test_edge.py tests/matches/ops/test_monitoring.py \
	tests/service/api/test_http.py -k "practice_mail or reply_box or cut_short or half_closed or talk_wakes or metrics or 429"

export PATH := $(CURDIR)/.venv/bin:$(CURDIR)/.tools/bin:$(PATH)
# A new .venv takes the system's Python if it is new enough. Distributions build it with
# optimisations, which pyenv doesn't.
ifeq ($(wildcard .venv)$(shell /usr/bin/python3 -c 'import sys; print(sys.version_info >= (3, 11))' 2>/dev/null),True)
export UV_PYTHON ?= /usr/bin/python3
endif
# The tests start many processes, each of which would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run test lint bounds openapi fuzz bench faults dev programs

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## /make \1	/p' Makefile

run: ## Start everything on this machine (ARGS="--port 9000" for another port)
	@scripts/need.sh uv redis-server
	@env uv sync --locked --no-dev --inexact
	@exec .venv/bin/backline up $(ARGS)

# Tests often wait for Redis or a browser, so three processes keep two cores busy.
test: dev programs ## Run the tests (ARGS="tests/games -k duel" for some of them)
	.venv/bin/pytest -n 3 $(ARGS)

programs: ## Install the servers and browsers that the tests run
	@scripts/need.sh $(TEST_PROGRAMS) --if-possible $(TEST_PROGRAMS_IF_POSSIBLE)
	@if command -v npm >/dev/null; then $(MAKE) -s tests/e2e/typescript/node_modules; fi

lint: dev ## Check style, types and the layers' imports
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

bounds: dev ## Start a server with the oldest libraries that pyproject.toml allows
	@scripts/need.sh uv redis-server
	env uv venv --quiet --clear --python .venv .tools/oldest
	env uv pip install --quiet --python .tools/oldest --resolution lowest-direct --editable .
	env uv pip install --quiet --python .tools/oldest axe-playwright-python httpx hypothesis pytest \
		pytest-timeout selectolax trustme
	.tools/oldest/bin/pytest -q $(BOUNDS_TESTS)

openapi: dev ## Write openapi.yaml from the code
	@scripts/need.sh redis-server
	.venv/bin/python scripts/write_openapi.py

fuzz: dev ## Send the API many generated requests (EXAMPLES=100 of each kind for each operation)
	@scripts/need.sh redis-server
	FUZZ_EXAMPLES=$(or $(EXAMPLES),100) .venv/bin/pytest -q --timeout=0 tests/e2e/test_fuzz.py $(ARGS)

bench: dev ## Measure speed
	@scripts/need.sh redis-server node npm postgres git
	.venv/bin/python -m benchmarks.speed $(ARGS)

faults: dev ## Play matches while parts of the server fail
	@scripts/need.sh redis-server dovecot
	.venv/bin/python -m benchmarks.faults $(ARGS)

tests/e2e/typescript/node_modules: tests/e2e/typescript/package-lock.json
	npm ci --prefix tests/e2e/typescript --no-audit --no-fund
	@touch $@

# Through env, because an old make looks for a program on the PATH it was started with.
dev: ## Install the project and its development tools into .venv
	@scripts/need.sh uv
	@env uv sync --locked
