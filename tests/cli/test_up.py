import os
import re
import shlex
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import httpx
import pytest
import redis
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from backline_cli.local.data_dir import local_settings, read_values
from backline_cli.main import main
from backline_matches.store import keys
from tests.harness.fixtures import ROOT
from tests.harness.smtp import MailCatcher, free_port

web = httpx.Client(trust_env=False, follow_redirects=True, timeout=30)


class Up:
    """A real `backline up`, run from outside the checkout."""

    def __init__(self, directory):
        self.data = directory / "my data"
        self.port = free_port()
        self.api = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.options = ["--port", str(self.port)]
        self.wrapper = []

    def launch(self, **settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("BACKLINE_")}
        options = [*self.options, "--data", self.data]
        return subprocess.Popen(
            [*self.wrapper, sys.executable, "-m", "backline_cli", "up", *options],
            cwd=self.data.parent,
            env=inherited | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def start(self, **settings):
        """The one address that it prints."""
        self.process = self.launch(**settings)
        self.said = self.until("Ctrl-C")
        addresses = re.findall(r"http://\S+", self.said)
        assert len(addresses) == 1, self.said
        return addresses[0]

    def until(self, words):
        said = ""
        while words not in said and (line := self.process.stdout.readline()):
            said += line
        assert words in said, said
        assert "Traceback" not in said
        return said

    def refusal(self, **settings):
        process = self.launch(**settings)
        said, _ = process.communicate(timeout=60)
        assert process.returncode == 1
        assert "Traceback" not in said
        return said

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.communicate(timeout=60)
        return self.process.returncode


@pytest.fixture
def up(tmp_path):
    up = Up(tmp_path)
    yield up
    if up.process and up.process.poll() is None:
        up.stop()


def newest_mail(mailbox):
    """Its first link to play, and the path of its source."""
    page = LexborHTMLParser(web.get(mailbox, params={"part": "text"}).text)
    link = page.css_first('pre a[href*="/play/"]').attributes["href"]
    return link, page.css_first('a[href$="/source"]').attributes["href"]


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def answers(url):
    try:
        return web.get(url).is_success
    except httpx.TransportError:
        return False


def test_a_practice_mail_is_waiting_and_its_link_works_after_a_restart(up):
    mailbox = up.start()
    link, source = newest_mail(mailbox)
    match_id = re.search(r"X-Backline-Match: (\S+)", web.get(mailbox + source).text)[1]
    match = f"{up.api}/v1/matches/{match_id}"
    before = web.get(match).json()
    assert before["waiting_for"] == [0]
    assert stat.S_IMODE(up.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((up.data / "settings.env").stat().st_mode) == 0o600
    assert "already running" in up.refusal()
    store = redis.from_url(local_settings(up.data)["BACKLINE_REDIS_URL"])
    assert store.ping()

    assert up.stop() == 0
    assert not answers(up.api + "/healthz")
    assert not answers(mailbox)
    with pytest.raises(redis.ConnectionError):
        store.ping()
    assert local_settings(up.data) == {}

    with max((up.data / "redis").rglob("*.aof")).open("ab") as after_a_power_cut:
        after_a_power_cut.write(bytes(4096))
    mailbox = up.start()
    assert "4,096 bytes of zeros" in up.said
    assert newest_mail(mailbox) == (link, source)
    choice = LexborHTMLParser(web.get(link).text).css_first('input[name="choice"]')
    assert web.post(link, data={"choice": choice.attributes["value"]}).is_success
    eventually(lambda: web.get(match).json()["turn"] > before["turn"])
    assert up.stop(signal.SIGINT) == 0


def test_the_version_is_that_of_the_package_everywhere(up):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    up.start()
    assert web.get(up.api + "/healthz").json() == {"status": "ok", "version": version}
    for arguments in (["--version"], ["status", "--data", str(up.data)]):
        assert version in CliRunner().invoke(main, arguments).output.splitlines()[0]


def test_the_reply_box_makes_a_move_through_the_workers_listener(up):
    mailbox = up.start()
    page = LexborHTMLParser(web.get(mailbox, params={"part": "text"}).text)
    typed = {"typed": re.search(r"\[([a-z0-9-]+)\]", page.css_first("pre").text())[1]}
    box = mailbox + page.css_first("form.reply").attributes["action"]
    assert web.post(box, data=typed, headers={"Origin": "http://example.net"}).status_code == 403
    assert "Sent." in web.post(box, data=typed, headers={"Origin": mailbox}).text
    eventually(lambda: "Your move for turn" in web.get(mailbox, params={"part": "text"}).text)


def test_it_is_restored_after_its_redis_is_lost_and_a_reply_from_meanwhile_is_played(up):
    up.start()
    eventually(lambda: list(up.data.glob("backups/*.gz")))
    assert up.stop() == 0
    shutil.rmtree(up.data / "redis")
    (up.data / "practice.env").unlink()

    mailbox = up.start()
    advice = shlex.split(re.search("run: backline (restore .+)", up.said)[1])
    page = LexborHTMLParser(web.get(mailbox, params={"part": "text"}).text)
    typed = {"typed": re.search(r"\[([a-z0-9-]+)\]", page.css_first("pre").text())[1]}
    box = mailbox + page.css_first("form.reply").attributes["action"]
    assert "Sent." in web.post(box, data=typed, headers={"Origin": mailbox}).text
    with redis.from_url(local_settings(up.data)["BACKLINE_REDIS_URL"]) as store:
        eventually(lambda: store.exists(keys.KEPT_REPLIES))
        # Killed once the backup is loaded, as by a power cut.
        dying = (
            "import os; from backline_matches.backups.service import reapplying; "
            "reapplying.to_server = lambda *_: os.kill(os.getpid(), 9); "
            "from backline_cli.main import main; main()"
        )
        assert subprocess.run([sys.executable, "-c", dying, *advice]).returncode == -9
    assert up.stop() == 0
    up.start()
    assert "A restore has not finished" in up.said
    with redis.from_url(local_settings(up.data)["BACKLINE_REDIS_URL"]) as store:
        assert "Restored 1 match" in CliRunner().invoke(main, advice).output
        eventually(lambda: store.hget(keys.TOTALS, "moves") == b"1")


def test_it_outlives_its_redis_and_a_kill_and_keeps_its_settings(up):
    with MailCatcher() as relay:
        settings = {"BACKLINE_SMTP_URL": relay.url, "BACKLINE_OPERATOR_KEY": "0123456789abcdef" * 2}
        assert up.start(**settings) == up.api
        seats = [{"name": name, "email": f"{name}@example.org"} for name in ("ada", "bo", "cy")]
        created = web.post(
            f"{up.api}/v1/matches",
            json={"game": "rockband-manager", "seats": seats},
            headers={"Authorization": f"Bearer {settings['BACKLINE_OPERATOR_KEY']}"},
        )
        match = f"{up.api}/v1/matches/{created.json()['id']}"
        relay.wait_for(lambda message: message["To"] == "ada@example.org")

        with redis.from_url(local_settings(up.data)["BACKLINE_REDIS_URL"]) as store:
            os.kill(store.info("server")["process_id"], signal.SIGKILL)
        assert "Redis ended" in up.process.stdout.readline()
        eventually(lambda: answers(match))

        up.stop(signal.SIGKILL)
        public = "http://games.example.org"
        up.options = []
        assert up.start(BACKLINE_BASE_URL=public) == public
        assert web.get(match).json()["status"] == "inviting"
        assert settings.items() <= local_settings(up.data).items()
        up.stop()

        up.options = ["--unset", "BACKLINE_SMTP_URL"]
        assert "has had a mail relay" in up.refusal()
        up.options = ["--unset", "base_url"]
        assert up.start() == up.api
        assert "BASE_URL" not in (up.data / "kept.env").read_text()


def test_it_waits_out_a_full_disk_and_goes_on(up):
    up.data.mkdir()
    mount = 'mount -t tmpfs -o size=8m small "$0" && exec "$@"'
    up.wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, up.data]
    if not shutil.which("unshare") or subprocess.run([*up.wrapper, "true"]).returncode:
        pytest.skip("a small disk needs a mount namespace")
    link, _ = newest_mail(up.start())
    choice = LexborHTMLParser(web.get(link).text).css_first('input[name="choice"]')
    move = {"choice": choice.attributes["value"]}
    disk = Path(f"/proc/{up.process.pid}/root{up.data}")
    with pytest.raises(OSError, match="No space"):
        (disk / "filler").write_bytes(bytes(8 << 20))

    up.until("is full. Waiting")
    assert web.post(link, data=move).status_code == 503
    (disk / "filler").unlink()
    up.until("There is room again")
    eventually(lambda: web.post(link, data=move).is_success)
    match = f"{up.api}/v1/matches/{read_values(disk / 'practice.env')['MATCH']}"
    eventually(lambda: web.get(match).json()["turn"] > 1)
    assert up.stop() == 0


def test_with_no_redis_on_path_it_prints_the_command_that_installs_one(up, tmp_path):
    (tmp_path / "brew").touch(mode=0o700)
    assert up.refusal(PATH=str(tmp_path)).endswith("Install one with:\n\n  brew install redis\n")


def test_it_says_at_once_that_a_given_redis_does_not_answer(up, tmp_path):
    up.process = up.launch(BACKLINE_REDIS_URL=f"unix://{tmp_path}/nobody.sock")

    assert "for the Redis in BACKLINE_REDIS_URL" in up.process.stdout.readline()
    assert up.stop() == 0


def test_a_busy_port_is_named(up):
    with socket.create_server(("127.0.0.1", up.port)):
        assert f"Port {up.port} can't be used" in up.refusal()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"BACKLINE_SECRET_KEY": "short"}, "BACKLINE_SECRET_KEY is shorter"),
        ({"BACKLINE_SMTP_URL": "smtps://relay.invalid"}, "BACKLINE_BASE_URL is not set"),
    ],
)
def test_a_setting_that_cannot_work_is_named_and_not_kept(up, settings, cause):
    assert cause in up.refusal(**settings)
    assert not (up.data / "kept.env").exists()
