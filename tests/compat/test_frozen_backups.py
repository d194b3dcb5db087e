"""Backups from earlier releases still restore."""

import json
import shutil
from pathlib import Path

from backline_matches.people.service import keys
from tests.harness.client import ApiMatch

FROZEN = Path(__file__).with_name("backups")


def test_format_1_still_restores_and_its_matches_can_be_finished(world, backline):
    result = backline(world, "restore", FROZEN / "backup-1.gz")
    assert "Restored 2 matches" in result.output
    assert "SECRET_KEY" not in result.output
    live, finished = json.loads((FROZEN / "backup-1.json").read_text())
    assert ApiMatch(world.http, finished, world.work).get("/export").status_code == 200
    assert ApiMatch(world.http, live, world.work).play()["status"] == "finished"


def test_the_second_releases_backup_restores_with_a_stored_list_of_revocations(
    world, backline, tmp_path
):
    sample = json.loads((FROZEN.with_name("servers") / "server-2.json").read_text())
    world.now = sample["now"] + 60
    shutil.copy(FROZEN / "revocations-1.sqlite", tmp_path / "revocations.sqlite")
    said = backline(world, "restore", shutil.copy(FROZEN / "backup-2.gz", tmp_path)).output

    assert "applied again: 1." in said
    assert keys.api_key_owner(world.host, sample["account"]["key"]) is None
    match = ApiMatch(world.http, sample["matches"]["bidding"], world.work)
    assert match.read(1)["prompt"]["answer"] == sample["bid"]["choice"]
    assert world.post(sample["links"]["duel"], choice="bid-0").status == 200
