import importlib
import itertools
import random
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from backline_games.catalog import GAMES
from backline_matches.store.lanes import TURNS
from tests.harness.client import signature
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BOT

TYPESCRIPT = Path(__file__).with_name("typescript")
GRANT = "urn:ietf:params:oauth:grant-type:device_code"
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


def test_a_generated_python_client_pairs_and_plays_two_matches_at_once(world, generated):
    models, rng, revisions = generated("models"), random.Random(1), itertools.count(1)
    options = {"httpx_args": {"transport": httpx.WSGITransport(world.app)}}
    client = generated("client").Client("http://backline.test", **options)

    def call(operation, *path, **more):
        answer = generated(f"api.{operation}").sync(*path, client=client, **more)
        assert answer is not None
        assert not isinstance(answer, models.Problem), answer
        world.work([TURNS])
        return answer

    asked = call("device.request_device_code", body=models.RequestDeviceCodeBody("My phone"))
    poll = models.RequestDeviceTokenBody(GRANT, asked.device_code, "My phone")
    assert call("device.request_device_token", body=poll).error == "authorization_pending"
    signed_in(world, ADA).open(asked.verification_uri_complete).submit()
    paired = call("device.request_device_token", body=poll)
    client = generated("client").AuthenticatedClient(
        "http://backline.test", paired.access_token, **options
    )
    made = {game: world.create([ADA, BOT, BOT], game, invite=True).id for game in GAMES}

    def signed(prefix, decision, **lines):
        mac = signature(
            paired.signing_key, prefix, decision.match_id, decision.seat, *lines.values()
        )
        return {"seat": decision.seat, "signature": mac, **lines}

    for invitation in call("players.list_my_decisions").invitations:
        call("players.take_open_seat", invitation.match_id, body=models.JoinRequest())
        assert call("matches.get_picture", invitation.match_id).payload.read(4) == b"\x89PNG"
    assert len(call("players.list_my_decisions").decisions) == 2
    while (waiting := call("players.list_my_decisions")).decisions or waiting.ahead:
        for due in waiting.decisions:
            # What the client can't parse as a type of its own, it leaves as a dict.
            assert call("matches.get_match", due.match_id).view.game == due.game
            assert not any(isinstance(choice.details, dict) for choice in due.prompt.choices)
            choice, nonce = rng.choice(due.prompt.choices).id, f"nonce-{due.turn:04}"
            move = models.Move(**signed("v1", due, turn=due.turn, choice=choice, nonce=nonce))
            assert call("playing.make_move", due.match_id, body=move).choice == choice
        for due in waiting.ahead:
            lines = {"revision": next(revisions), "question": due.question.id, "choice": "later"}
            answer = models.AheadAnswer(**signed("ahead-v1", due, **lines))
            call("playing.answer_ahead", due.match_id, body=answer)

    for match_id in made.values():
        match, events = call("matches.get_match", match_id), []
        assert match.status == "finished"
        while not events or events[-1].kind != "match-finished":
            events += call("matches.list_events", match_id, after=len(events)).events
        assert all(event.details.kind == event.kind for event in events)
        assert events[-1].details.winners == match.outcome.winners
        exported = call("verifying.export_match", match_id).outcome
        assert [s.total for s in exported.scores] == [s.total for s in match.outcome.scores]


def test_the_spec_gives_typescript_that_compiles(tmp_path, spec_path):
    tools = TYPESCRIPT / "node_modules" / ".bin"
    assert tools.exists(), "run `npm ci --prefix tests/e2e/typescript`, as `make test` does"

    run(tools / "openapi-typescript", spec_path, "--output", tmp_path / "backline.ts")

    client = shutil.copy(TYPESCRIPT / "client.ts", tmp_path)
    run(tools / "tsc", "--noEmit", "--strict", "--lib", "es2020", client)
