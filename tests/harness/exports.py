"""Running `backline verify` on exports, whole and doctored."""

import json
from pathlib import Path

import msgspec
from click.testing import CliRunner

from backline_cli.main import main
from backline_matches.audit.rules import exporting
from backline_matches.auth.tokens import Keyring
from backline_schemas.export import Export

FROZEN = Path(__file__).parents[1] / "compat" / "exports"


def frozen(name="rockband-manager-express"):
    return json.loads((FROZEN / f"{name}.json").read_bytes())


def verify(folder, export, *arguments):
    path = folder / "export.json"
    path.write_bytes(export if isinstance(export, bytes) else json.dumps(export).encode())
    return run(path, *arguments)


def run(*arguments):
    return CliRunner().invoke(main, ["verify", *map(str, arguments)], catch_exceptions=False)


def resealed(export, keyring=None):
    """As a dishonest host would: with every hash and the signature made to fit."""
    record = exporting.sealed(keyring or Keyring(["another key"]), msgspec.convert(export, Export))
    return json.loads(msgspec.json.encode(record))


def first_answer(export, wanted):
    """The number of the first turn with an answer that is `wanted`, and that answer."""
    return next(
        (turn["turn"], answer)
        for turn in export["turns"]
        for place, answer in enumerate(turn["answers"])
        if wanted(answer, turn["answers"][place + 1 :])
    )


def is_replaced(answer, later):
    return any(o["seat"] == answer["seat"] and o["choice"] != answer["choice"] for o in later)
