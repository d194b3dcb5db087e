"""Cuts a Sentinel primary off the network while moves are made, and counts the moves lost.

    python -m benchmarks.partition

It needs Linux and iproute2, and takes about two minutes. Everything runs in two network namespaces
of its own. The minority has the primary, one sentinel and an API; the majority has the replicas,
two sentinels and another API. Players reach both APIs throughout, over a second link.
"""

import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
from redis import Redis, RedisError

from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.store import matches
from backline_matches.play.rules.moves import MAX_CHANGES
from benchmarks.http_client import signed_move
from benchmarks.rig import Rig
from benchmarks.speed import scenes
from tests.harness.processes import command, eventually

MAJORITY, MINORITY = "10.0.0.1", "10.0.0.2"
APIS = {"majority": "10.0.1.1", "minority": "10.0.1.2"}
BEFORE_SECONDS, CUT_SECONDS, AFTER_SECONDS = 3, 12, 20
MOVES_PER_SECOND = 10
# Each mode's replicas, and its settings.
MODES = {
    "One replica": (1, {}),
    "Two replicas": (2, {}),
    "One replica, REPLICAS=0": (1, {"BACKLINE_REDIS_REPLICAS": "0"}),
}
_NOBODY = "02:00:00:00:00:01"


class Network:
    """This process's namespace is the majority's. `inside` runs a command in the minority's."""

    def __init__(self, rig):
        holder = rig.run("namespace", ["unshare", "--net", "sleep", "600"]).process.pid
        own = Path("/proc/self/ns/net").readlink()
        eventually(lambda: Path(f"/proc/{holder}/ns/net").readlink() != own)
        self.inside = ["nsenter", "--net", "--target", str(holder)]
        self._sides = (([], MINORITY), (self.inside, MAJORITY))
        links = {"store": (MAJORITY, MINORITY), "players": tuple(APIS.values())}
        for link, addresses in links.items():
            _ip([], f"link add {link} type veth peer name {link} netns {holder}")
            for side, address in zip(([], self.inside), addresses, strict=True):
                _ip(side, f"address add {address}/24 dev {link}")
                _ip(side, f"link set {link} up")
                _ip(side, "link set lo up")

    def cut(self):
        """Packets go to nobody, so that neither side gets an error."""
        for side, other in self._sides:
            _ip(side, f"neighbour replace {other} lladdr {_NOBODY} dev store nud permanent")

    def heal(self):
        for side, other in self._sides:
            _ip(side, f"neighbour delete {other} dev store")

    def remove(self):
        for link in ("store", "players"):
            _ip([], f"link delete {link}")


def _ip(side, arguments):
    subprocess.run([*side, "ip", *arguments.split()], check=True)


def _once(probe):
    def quietly():
        with suppress(RedisError):
            return probe()

    eventually(quietly)


def _start_store(rig, network, replicas):
    def start(address, port, config, *flags):
        (home := rig.directory / f"{address}-{port}").mkdir()
        (home / "conf").write_text(
            f"bind {address}\nport {port}\ndir {home}\nprotected-mode no\n{config}\n"
        )
        side = network.inside if address == MINORITY else []
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        rig.run("redis", [*side, program, str(home / "conf"), *flags])
        return Redis(address, port)

    data = "appendonly yes\nappendfsync always\nrepl-diskless-sync-delay 0\n"
    start(MINORITY, 6379, data)
    for number in range(replicas):
        replica = start(MAJORITY, 6379 + number, f"{data}replicaof {MINORITY} 6379")
        _once(lambda each=replica: each.info()["master_link_status"] == "up")
    watch = (
        f"sentinel monitor club {MINORITY} 6379 2\n"
        "sentinel down-after-milliseconds club 2000\nsentinel failover-timeout club 3000"
    )
    places = ((MINORITY, 26379), (MAJORITY, 26379), (MAJORITY, 26380))
    for sentinel in [start(*place, watch, "--sentinel") for place in places]:
        _once(lambda each=sentinel: each.sentinel_master("club")["num-other-sentinels"] == 2)


def _moves(host, count):
    """Sealed bids that close no turn."""
    rng, moves = random.Random(1), []
    while len(moves) < count:
        match = scenes.stored_at_sealed_turn(host, scenes.MANAGER, "duel-bid", rng)
        for seat in match.waiting_for[1:]:
            key = seat_credentials(host.keyring, match, seat, 1).signing_key
            for bid in rng.choices(match.record.questions[seat].choices, k=MAX_CHANGES):
                moves.append((match.id, signed_move(match.id, seat, key, match.record.turn, bid)))
    return moves


def _play(client, moves, until):
    """Each acknowledged move, with its time."""
    acknowledged = []
    while time.monotonic() < until:
        match_id, move = moves.pop()
        with suppress(httpx.TransportError):
            if client.post(f"/v1/matches/{match_id}/moves", json=move).status_code == 202:
                acknowledged.append((time.monotonic(), match_id, move))
        time.sleep(1 / MOVES_PER_SECOND)
    return acknowledged


def _measure(directory, replicas, settings):
    url = f"redis+sentinel://{MAJORITY}:26379,{MAJORITY}:26380,{MINORITY}:26379/club"
    seconds = BEFORE_SECONDS + CUT_SECONDS + AFTER_SECONDS
    with Rig(directory, url, **settings) as rig, ThreadPoolExecutor() as pool:
        network, work = Network(rig), {}
        _start_store(rig, network, replicas)
        for (name, address), side in zip(APIS.items(), ([], network.inside), strict=True):
            rig.run("api", [*side, *command("serve", "--host", address)])
            client = httpx.Client(base_url=f"http://{address}:8000", timeout=10, trust_env=False)
            eventually(lambda each=client: each.get("/healthz").status_code == 200)
            work[name] = client, _moves(rig.host, seconds * MOVES_PER_SECOND)
        began = time.monotonic()
        playing = {name: pool.submit(_play, *each, began + seconds) for name, each in work.items()}
        time.sleep(BEFORE_SECONDS)
        network.cut()
        time.sleep(CUT_SECONDS)
        network.heal()
        healed = time.monotonic()
        played = {name: future.result() for name, future in playing.items()}
        _once(lambda: Redis(MINORITY).info().get("master_link_status") == "up")
        rig.host.redis.connection_pool.disconnect()
        for name, acknowledged in played.items():
            lost = [at for at, *move in acknowledged if not _is_stored(rig.host, *move)]
            times = [began, *(at for at, *_ in acknowledged), began + seconds]
            refused = max(later - at for at, later in itertools.pairwise(times))
            yield (
                f"{name} side: {len(lost)} of {len(acknowledged)} acknowledged moves lost, "
                f"{sum(at > healed for at in lost)} of them after the network healed; "
                f"longest time with none accepted {refused:.1f} s"
            )
        network.remove()


def _is_stored(host, match_id, move):
    return (
        matches.read_match(host, match_id, (move["seat"], move["nonce"])).match.used_nonce
        is not None
    )


def main():
    if os.environ.get("PARTITION_NAMESPACE") != "own":
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        line = ["unshare", "--net", *as_root, sys.executable, "-m", __spec__.name]
        os.execvpe("unshare", line, os.environ | {"PARTITION_NAMESPACE": "own"})
    print(f"Cut for {CUT_SECONDS} s; load average {os.getloadavg()[0]:.2f}")
    for mode, (replicas, settings) in MODES.items():
        with tempfile.TemporaryDirectory(prefix="backline-partition-") as directory:
            for line in _measure(Path(directory), replicas, settings):
                print(f"{mode}, {line}", flush=True)


if __name__ == "__main__":
    main()
