import importlib
import random
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from backline_games.catalog import GAMES
from tests.harness.client import OPERATOR_KEY, signature

TYPESCRIPT = Path(__file__).with_name("typescript")
PACKAGE = "generated_backline_client"
# The generator doesn't know the media types of the spec itself, a raw mail and a picture.
CONFIG = """
post_hooks: []
content_type_overrides:
  application/yaml: text/plain
  message/rfc822: application/octet-stream
  image/png: application/octet-stream
"""


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def generated(tmp_path_factory, spec_path):
    """Imports a module of the client that openapi-python-client makes, with no warning."""
    folder = tmp_path_factory.mktemp("client")
    (folder / "config.yaml").write_text(CONFIG)
    run(
        *(sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"),
        *("--path", spec_path, "--config", folder / "config.yaml"),
        *("--meta", "none", "--output-path", folder / PACKAGE),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"{PACKAGE}.{name}")


@pytest.mark.parametrize("game", GAMES)
def test_a_generated_python_client_plays_to_the_end(world, generated, game):
    models, rng = generated("models"), random.Random(1)

    def call(operation, token, *path, **more):
        transport = {"transport": httpx.WSGITransport(world.app)}
        client = generated("client").AuthenticatedClient(
            "http://backline.test", token, httpx_args=transport, raise_on_unexpected_status=True
        )
        answer = generated(f"api.{operation}").sync(*path, client=client, **more)
        assert not isinstance(answer, models.Problem), answer
        world.work()
        return answer

    bots = [models.NewSeatRequest(name="Roadie", bot="sensible")] * 2
    wanted = models.MatchRequest(game=game, seats=[models.NewSeatRequest(name="Ada"), *bots])
    made = call("matches.create_match", OPERATOR_KEY, body=wanted)
    token, key = made.seats[0].token, made.seats[0].signing_key

    while (match := call("matches.get_match", token, made.id)).status == "active":
        # What the client can't parse as a type of its own, it leaves as a dict.
        assert match.view.game == game
        assert not any(isinstance(choice.details, dict) for choice in match.prompt.choices)
        choice, nonce = rng.choice(match.prompt.choices).id, f"nonce-{match.turn:04}"
        mac = signature(key, "v1", made.id, 0, match.turn, choice, nonce)
        move = models.Move(seat=0, turn=match.turn, choice=choice, nonce=nonce, signature=mac)
        assert call("playing.make_move", token, made.id, body=move).choice == choice

    assert match.status == "finished"
    events = []
    while not events or events[-1].kind != "match-finished":
        events += call("matches.list_events", token, made.id, after=len(events)).events
    assert all(event.details.kind == event.kind for event in events)
    assert events[-1].details.winners == match.outcome.winners
    exported = call("verifying.export_match", token, made.id).outcome
    assert [each.total for each in exported.scores] == [each.total for each in match.outcome.scores]


def test_the_spec_gives_typescript_that_compiles(tmp_path, spec_path):
    tools = TYPESCRIPT / "node_modules" / ".bin"
    assert tools.exists(), "run `npm ci --prefix tests/e2e/typescript`, as `make test` does"

    run(tools / "openapi-typescript", spec_path, "--output", tmp_path / "backline.ts")

    client = shutil.copy(TYPESCRIPT / "client.ts", tmp_path)
    run(tools / "tsc", "--noEmit", "--strict", "--lib", "es2020", client)
