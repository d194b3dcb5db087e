import gzip
import re
import stat
from pathlib import Path

import pytest

from backline_matches.backups import store as backups_store
from backline_matches.backups.service import files, restoring
from backline_matches.backups.service import folder as backups_folder
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service import players
from backline_matches.replies import store as replies_store
from backline_matches.store import keys, people
from backline_matches.store.connection import send
from backline_matches.store.transaction import Transaction
from backline_schemas.errors import Refusal
from backline_schemas.records.format import UnreadableError
from backline_schemas.records.ops import End, Key
from tests.harness.scenes import TURN, awaited, concert
from tests.harness.world import clients

FROZEN = Path(__file__).parents[2] / "compat" / "backups"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club backup.gz"


def everything(redis):
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"list": lambda name: redis.lrange(name, 0, -1),
        b"zset": lambda name: redis.zrange(name, 0, -1, withscores=True),
    }
    names = [name for batch in backups_store.lasting_keys(redis) for name in batch]
    return {name: (readers[redis.type(name)](name), redis.ttl(name) > 0) for name in names}


def test_a_restore_goes_on_with_every_pending_bid_plan_and_deadline(world, backline, file):
    match = concert(world)
    seat, turn = awaited(match), match.read()["turn"]
    slot = next(slot for slot in match.plan(seat)["slots"] if slot["picks"])
    move = match.signed(seat, match.choices(seat)[-1])
    accepted = match.send(move)
    assert match.set_plan(seat, {slot["id"]: [slot["picks"][0]["id"]]}).status_code == 202
    world.wait(TURN - HOUR)
    plan = match.plan(seat)
    assert "Wrote 1 match" in backline(world, "backup", file).output
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    world.host.redis.flushall()
    world.now += 30 * DAY
    world.work()
    replies_store.mark_mailbox_checked(world.host.redis, world.now)
    assert "Restored 1 match," in backline(world, "restore", file).output
    world.work()
    assert match.read(seat)["prompt"]["answer"] == move["choice"]
    assert match.plan(seat) == plan
    assert match.send(move).json == accepted.json
    world.wait(HOUR - 1)
    assert match.read()["turn"] == turn
    world.wait(1)
    assert match.read()["turn"] > turn


def test_keys_of_every_type_come_back_as_they_were_through_a_pipe(world, backline):
    redis = world.host.redis
    match = world.create(clients(3))
    redis.set(f"{keys.PREFIX}string", b"\xff\x00", ex=1000)
    redis.rpush(f"{keys.PREFIX}list", *range(2500))
    redis.sadd(f"{keys.PREFIX}set", "a", "b")
    redis.zadd(f"{keys.PREFIX}zset", {str(n): n / 3 for n in range(1500)})
    redis.set("someone:else", 1)
    before, piped = everything(redis), backline(world, "backup", "-").stdout_bytes
    redis.flushall()
    assert backline(world, "restore", "-", input=piped).exit_code == 0
    after = everything(redis)
    for stored in (before, after):
        fields = stored[keys.match(match.id).encode()][0]
        del fields[b"record"], fields[b"rev"]
    del after[keys.ACTION_LOG.encode()], after[keys.BACKUPS.encode()]
    assert after == before
    assert not redis.exists("someone:else")


def test_a_backup_shows_one_instant_however_keys_change_meanwhile(world):
    redis, names = world.host.redis, [f"{keys.PREFIX}test:{n}" for n in range(900)]
    world.work()
    send(redis, [("SET", name, 0) for name in names])
    frames, changes = [], iter(range(1, 4))
    for number, frame in enumerate(backups_store.copy(redis, world.host.now)):
        frames.append(frame)
        if number % 250 == 0 and (value := next(changes, None)):
            write = Transaction(world.now)
            write.add("DEL", names.pop())
            names.insert(0, f"{keys.PREFIX}test:new-{value}")
            for name in names:
                write.add("SET", name, value)
            world.host.writer.commit(write)
    assert redis.get(names[0]) == b"3"
    before = everything(redis)
    redis.flushall()
    with backups_store.locked(redis):
        backups_store.load(redis, frames[:-1], world.now, world.now)
    assert everything(redis) == before


def test_two_backups_are_not_taken_at_once(world, backline, file):
    world.create(clients(3))
    first = backups_store.copy(world.host.redis, world.host.now)
    next(first)
    assert "Another backup" in backline(world, "backup", file).output
    assert list(file.parent.iterdir()) == []
    first.close()
    assert backline(world, "backup", file).exit_code == 0


def test_a_backup_that_was_killed_or_has_stalled_gives_way_to_the_next(world, backline, file):
    world.create(clients(3))
    first = backups_store.copy(world.host.redis, world.host.now)
    next(first)
    world.host.redis.expire(keys.MAINTENANCE, world.host.redis.ttl(keys.MAINTENANCE) - 15)

    assert backline(world, "backup", file).exit_code == 0
    with pytest.raises(Refusal, match="stalled"):
        list(first)


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lambda data: b"", "corrupt"),
        (lambda data: b"REDIS0010", "not made by"),
        (lambda data: data[:-3], "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "can't be used"),
        (lambda data: data + data, "can't be used"),
        (lambda data: gzip.compress(gzip.decompress(data).partition(b"\n")[0]), "not complete"),
        (lambda data: gzip.compress(b'{"format":2}\n'), "Upgrade Backline"),
    ],
)
def test_a_damaged_backup_is_refused_before_any_write(world, backline, file, harm, complaint):
    file.write_bytes(harm((FROZEN / "backup-1.gz").read_bytes()))
    result = backline(world, "restore", file)
    assert result.exit_code == 1
    assert complaint in result.output
    assert world.host.redis.dbsize() == 0


def test_a_backup_cannot_write_keys_that_are_not_ours(world, backline, file):
    with file.open("wb") as output:
        frames = [Key(b"rq:queues", "string", None, [b"1"]), End(world.now, 1)]
        files.write(output, world.host.keyring, frames)
    assert backline(world, "restore", file).exit_code == 1
    assert world.host.redis.dbsize() == 0


def test_matches_are_replaced_only_when_asked_and_after_a_backup_of_them(world, backline):
    match = world.create(clients(3))
    before = everything(world.host.redis)
    assert "add --yes" in backline(world, "restore", FROZEN / "backup-1.gz").output
    assert everything(world.host.redis) == before

    said = backline(world, "restore", FROZEN / "backup-1.gz", "--yes").output
    assert match.get().status_code == 404
    saved = re.search("Saved the server as it is now to (.+)", said)[1]
    assert saved in backline(world, "restore").output
    assert backline(world, "restore", saved, "--yes").exit_code == 0
    assert match.read()["turn"] == 1


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_backup(world, backline, file):
    world.create(clients(3))
    file.write_text("precious")
    (file.parent / ".backline-killed.part").write_text("half")
    assert "exists, and would be replaced" in backline(world, "backup", file).output
    with pytest.raises(UnreadableError):
        files.save(file, world.host.keyring, [], overwrite=True)
    assert (file.read_text(), list(file.parent.iterdir())) == ("precious", [file])
    assert "Wrote 1 match" in backline(world, "backup", file, "--yes").output


def test_a_restore_that_broke_off_gives_503_until_it_is_run_again(world, backline, file):
    match = world.create(clients(3))
    backline(world, "backup", file)
    world.host.redis.flushall()

    def breaking_off():
        yield from (Key(b"backline:left:%d" % n, "string", None, [b"1"]) for n in range(300))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        restoring.restore_all(world.host, world.now, breaking_off())
    assert match.get().status_code == world.post_match(clients(3)).status_code == 503
    assert "If none is running, run it again" in backline(world, "status").output
    assert backline(world, "restore", file).exit_code == 0
    assert match.read()["turn"] == 1
    assert world.host.redis.keys("backline:left:*") == []


def test_a_restore_writes_nothing_beside_another_or_to_an_unsafe_redis(own_world, backline):
    world, folder = own_world, own_world.host.settings.backup_dir
    backups_folder.make(folder)
    with backups_folder.restore_lock(folder):
        assert "Another restore" in backline(world, "restore", FROZEN / "backup-1.gz").output
    world.host.redis.config_set("appendfsync", "everysec")
    assert "appendfsync always" in backline(world, "restore", FROZEN / "backup-1.gz").output
    assert world.host.redis.dbsize() == 0


def test_one_damaged_match_is_mended_from_a_backup(world, backline, file):
    match, other = world.create(clients(3)), world.create(clients(3))
    backline(world, "backup", file)
    other.play(until=lambda seen: seen["turn"] == 3)
    assert backline(world, "restore", file, "--match", other.id).exit_code == 1
    world.host.redis.hset(keys.match(match.id), "record", "?")
    world.wait(TURN - 1)
    assert match.get().status_code >= 500
    world.work()
    assert "goes on" in backline(world, "restore", file, "--match", match.id).output
    world.wait(0.5)
    assert (match.read()["status"], match.read()["turn"], other.read()["turn"]) == ("active", 1, 3)


def test_a_restore_under_another_secret_says_how_to_keep_links_working(make_world, backline):
    world = make_world(BACKLINE_SECRET_KEY="another-secret-key-of-these-tests-0123")
    assert "BACKLINE_OLD_SECRET_KEYS" in backline(world, "restore", FROZEN / "backup-1.gz").output


def test_a_ban_outlasts_a_restore_of_a_releases_backup(world, backline):
    world.now += DAY
    players.ban(world.host, "eve@example.org")
    assert "applied again: 1." in backline(world, "restore", FROZEN / "backup-1.gz").output
    assert people.is_banned(world.host.redis, "eve@example.org")


def test_a_place_that_cannot_be_written_is_named(world, backline, tmp_path):
    assert "Can't write" in backline(world, "backup", tmp_path / "missing" / "file").output
