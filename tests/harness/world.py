"""A whole server for one test: real Redis, real RQ workers and real SMTP, with a clock to turn."""

import base64
import re
import threading
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser
from werkzeug.serving import make_server

from backline_matches.host import connect
from backline_matches.settings import read_settings
from backline_matches.store import keys
from backline_matches.store.lanes import LANES
from backline_service import context
from backline_service.app import create_app
from backline_worker.rq_worker import LaneWorker
from backline_worker.runner import Runner
from tests.harness.client import OPERATOR_KEY, ApiMatch, bearer

MONDAY_NOON = datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp()
SECRET_KEY = "the-secret-key-of-these-tests-0123456789"
BASE_URL = "http://backline.test"

ADA = {"name": "Ada", "email": "ada@example.org"}
BEN = {"name": "Ben", "email": "ben@example.org"}
CLEO = {"name": "Cleo", "email": "cleo@example.org"}
BOT = {"name": "Roadie", "bot": "random"}


# By path prefix. Worlds pass apps on, as compiling routes and templates for each test is slow.
_IDLE_APPS = defaultdict(list)


def clients(count):
    return [{"name": f"Client {number}"} for number in range(count)]


class World:
    """Nothing runs until `work` is called, so a test can stop between any two steps."""

    def __init__(self, redis_server, smtp, **environment):
        redis_server.start()
        self.redis_server = redis_server
        self.smtp = smtp
        smtp.messages.clear()
        smtp.reply_with = None
        self.now = MONDAY_NOON
        self.environment = {
            "BACKLINE_REDIS_URL": redis_server.url,
            # The Redis that most tests share doesn't sync, for speed.
            "BACKLINE_TRUST_REDIS": "on",
            "BACKLINE_SMTP_URL": smtp.url,
            "BACKLINE_BASE_URL": BASE_URL,
            "BACKLINE_SECRET_KEY": SECRET_KEY,
            "BACKLINE_OPERATOR_KEY": OPERATOR_KEY,
            "BACKLINE_MAIL_FROM": "Backline <backline@example.org>",
            "BACKLINE_MAIL_HOLD_SECONDS": "0",
            "BACKLINE_RATE_LIMITS": "off",
            **environment,
        }
        self.host = connect(read_settings(self.environment), lambda: self.now)
        self.host.redis.flushall()
        idle = _IDLE_APPS[self.host.urls.root]
        self.app = idle.pop() if idle else create_app(self.host)
        self._attach_app()

    def _attach_app(self):
        context.attach(self.app, self.host)
        self.app.config["RESOLVE_WAIT_SECONDS"] = 0
        self.http = self.app.test_client()

    def close(self):
        """A later world gets this one's app, so change an app only through `monkeypatch`."""
        self.host.redis.close()
        _IDLE_APPS[self.host.urls.root].append(self.app)

    def restart(self):
        """New processes on a restarted Redis: only what was stored remains."""
        self.host.redis.close()
        self.redis_server.stop()
        self.redis_server.start()
        self.host = connect(read_settings(self.environment), lambda: self.now)
        self._attach_app()

    def work(self, lanes=LANES):
        """Sweep, and run RQ workers until nothing is due."""
        runner = Runner(self.host, threading.Event())
        for _ in range(100):
            runner.sweep()
            queued = [lane for lane in lanes if self.host.lanes.queued(lane)]
            if not queued:
                return
            for lane in queued:
                LaneWorker(self.host, lane, threading.Event()).run(burst=True)
        raise AssertionError("the workers never ran out of work")

    def wait(self, seconds):
        """Let time pass with the server up, then do what has come due."""
        self.now += seconds
        self.host.redis.hset(keys.DOWNTIME, "worker_at", self.now)
        self.work()

    @contextmanager
    def serving(self):
        """Serve over HTTP at the base URL, with workers running, as a browser needs."""
        address = urlsplit(self.host.settings.base_url)
        server = make_server(address.hostname, address.port, self.app, threaded=True)
        stopping = threading.Event()
        threads = [
            threading.Thread(target=server.serve_forever, args=(0.05,)),
            threading.Thread(target=Runner(self.host, stopping).run),
        ]
        self.app.config["RESOLVE_WAIT_SECONDS"] = 10
        for thread in threads:
            thread.start()
        try:
            yield self.host.settings.base_url
        finally:
            stopping.set()
            server.shutdown()
            for thread in threads:
                thread.join()
            server.server_close()

    def post_match(self, seats, game="rockband-manager", **more):
        body = {"game": game, "seats": seats, "invite": False, **more}
        return self.http.post("/v1/matches", json=body, headers=bearer(OPERATOR_KEY))

    def create(self, seats, game="rockband-manager", **more):
        response = self.post_match(seats, game, **more)
        assert response.status_code == 201, response.json
        self.work()
        return ApiMatch(self.http, response.json, self.work)

    def stored(self):
        """All that Redis holds about matches, to show that a request changed nothing."""
        redis = self.host.redis
        names = [*redis.keys(keys.match("*")), *redis.keys(keys.nonces("*"))]
        return {name: redis.hgetall(name) for name in names}

    def inbox(self, person):
        address = person["email"] if isinstance(person, dict) else person
        return [Mail(message) for message in self.smtp.messages if address in message.envelope_to]

    def open(self, url):
        return Page(self.http, self.http.get(local(url), follow_redirects=True))

    def post(self, url, **form):
        return Page(self.http, self.http.post(local(url), data=form, follow_redirects=True))


def local(url):
    parts = urlsplit(url)
    return parts.path + (f"?{parts.query}" if parts.query else "")


class Mail:
    def __init__(self, message):
        self.message = message

    @property
    def subject(self):
        return str(self.message["Subject"])

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @property
    def html_with_pictures(self):
        """For a browser, which knows no `cid:`."""
        html = self.html
        for part in self.message.walk():
            if part.get_content_maintype() == "image":
                data = f"data:image/png;base64,{base64.b64encode(part.get_content()).decode()}"
                html = html.replace(f"cid:{part['Content-ID'][1:-1]}", data)
        return html

    @property
    def turn(self):
        return int(self.message["X-Backline-Turn"] or 0) or None

    @property
    def urls(self):
        return re.findall(r"https?://\S+", self.text)

    @property
    def link(self):
        """The mail's play link, with no choice preselected."""
        return self.url("/play/").partition("?")[0]

    def url(self, part):
        return next(url for url in self.urls if part in url)


class Page:
    def __init__(self, http, response):
        self._http = http
        self.response = response
        self.status = response.status_code
        self.path = response.request.path
        self.tree = LexborHTMLParser(response.text)
        self.text = " ".join(self.tree.body.text(separator=" ").split())
        self.choices = [node.attributes["value"] for node in self.tree.css("input[name=choice]")]
        self.ahead = [node.attributes["value"] for node in self.tree.css("input[name=ahead]")]

    @property
    def source(self):
        """All of it but the nonce, which is new each time."""
        return re.sub(r'name="nonce" value="[^"]*"', "", self.response.text)

    def reload(self):
        url = self.response.request.full_path
        return Page(self._http, self._http.get(url, follow_redirects=True))

    def submit(self, action="", **fields):
        """Send the first form whose action ends so, with its hidden fields."""
        form = next(
            form
            for form in self.tree.css("form[method=post]")
            if (form.attributes.get("action") or self.path).endswith(action)
        )
        hidden = {n.attributes["name"]: n.attributes["value"] for n in form.css("[type=hidden]")}
        url = form.attributes.get("action") or self.path
        return Page(self._http, self._http.post(url, data=hidden | fields, follow_redirects=True))
