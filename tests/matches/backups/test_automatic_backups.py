import errno
import shutil
import stat
from contextlib import ExitStack
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest

from backline_matches.backups import store as backups_store
from backline_matches.backups.service import automatic, files
from backline_matches.backups.service import folder as backups_folder
from backline_matches.backups.service.automatic import RETRY_SECONDS
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service.health import read_health
from backline_matches.people.service import accounts
from backline_matches.settings import read_settings
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.processes import eventually, running
from tests.harness.world import ADA, BOT, clients


def look(world):
    return automatic.take_if_due(world.host, Event())


def numbers(world):
    return sorted(each.number for each in backups_folder.listed(world.host.settings.backup_dir))


def troubles(world):
    return " ".join(read_health(world.host).backup_troubles)


@pytest.mark.settings(BACKLINE_BACKUPS_KEPT="2")
def test_one_is_taken_each_day_and_only_a_day_of_running_removes_one(world, backline):
    assert look(world) is None
    world.create([BOT] * 3)
    assert look(world)
    for _ in range(2):
        world.wait(DAY - 1)
        assert look(world) is None
        world.wait(1)
        assert look(world)
    assert numbers(world) == [2, 3]
    for jump in (900 * DAY, -1800 * DAY):
        world.now += jump
        world.work()
        assert look(world)
    assert (numbers(world), troubles(world)) == ([2, 3, 4, 5], "")

    world.wait(DAY + 3 * HOUR)
    assert "No backup has been taken for" in backline(world, "status").output
    metrics = world.http.get("/metrics", headers=bearer(OPERATOR_KEY)).text
    assert "backline_backup_age_seconds 97200" in metrics


@pytest.mark.settings(BACKLINE_BACKUPS_KEPT="1")
def test_a_redis_that_lost_its_data_never_removes_the_backups_of_it(world, backline):
    match = world.create(clients(3))
    good = look(world)
    world.host.redis.flushall()
    assert look(world) is None
    assert f"run: backline restore {good}" in troubles(world)
    world.create([BOT] * 3)
    for _ in range(3):
        look(world)
        world.wait(DAY)
    assert numbers(world) == [1, 4]

    world.host.redis.flushall()
    under_way = backups_store.copy(world.host.redis, world.host.now)
    world.host.people.remember(ADA["email"])
    next(under_way)
    assert backline(world, "restore", good).exit_code == 0
    under_way.close()
    assert match.read()["turn"] == 1


@pytest.mark.parametrize("fault", ["MB free", "No space"])
def test_a_failure_is_a_trouble_leaves_nothing_and_is_tried_again(world, monkeypatch, fault):
    def fill_disk(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    world.create(clients(3))
    with monkeypatch.context() as patch:
        if fault == "MB free":
            patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**7))
        else:
            patch.setattr(files, "check", fill_disk)
        assert look(world) is None
    assert fault in troubles(world)
    assert (look(world), list(world.host.settings.backup_dir.iterdir())) == (None, [])
    world.wait(RETRY_SECONDS)
    assert look(world)
    assert troubles(world) == ""


def test_the_folder_needs_no_setting(world):
    by_systemd = read_settings(world.environment | {"STATE_DIRECTORY": "/var/lib/backline"})
    assert by_systemd.backup_dir == Path("/var/lib/backline/backups")
    assert world.host.settings.backup_dir.parts[-2:] == ("backline", "backline.test")


def test_two_workers_take_one_backup_and_an_erasure_leaves_redis_s_files(own_world):
    world, folder = own_world, own_world.host.settings.backup_dir
    world.create([ADA, BOT, BOT])

    def on_disk():
        files = world.redis_server.directory.rglob("*.aof*")
        return any(ADA["email"].encode() in _bytes_of(each) for each in files)

    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(running(world.environment, "worker"))
        eventually(lambda: numbers(world) and world.host.redis.scard("rq:workers") >= 8)
        assert on_disk()
        accounts.delete(world.host, ADA["email"])
        eventually(lambda: backups_folder.read_revocations(folder).entries and not on_disk())
    assert numbers(world) == [1]
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def _bytes_of(path):
    """Redis removes files as it rewrites them."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def test_a_backup_that_hangs_holds_up_no_turn_and_no_revocation(own_world):
    world, folder = own_world, own_world.host.settings.backup_dir
    world.create([ADA, BOT, BOT])
    hang = "import time, backline_matches.backups.service.files as b"
    hang += "; b.check = lambda file: time.sleep(600)"
    with running(world.environment, "worker", setup=hang):
        eventually(lambda: list(folder.glob(".*.part")))
        match = world.post_match([BOT] * 3).json["id"]
        accounts.delete(world.host, ADA["email"])
        eventually(lambda: world.http.get(f"/v1/matches/{match}").json["status"] == "finished")
        eventually(lambda: backups_folder.read_revocations(folder).entries)
    world.now += 2 * RETRY_SECONDS
    assert look(world)
    assert list(folder.glob(".*")) == []


def test_restore_without_a_file_lists_the_backups(world, backline):
    assert "There is no backup in" in backline(world, "restore").output
    world.create([BOT] * 3)
    look(world)
    (backup,) = backups_folder.listed(world.host.settings.backup_dir)

    listing = backline(world, "restore")

    assert listing.exit_code == 0
    assert str(backup.path) in listing.stdout
