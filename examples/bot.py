"""A whole Backline bot, for any game, on the standard library alone.

BACKLINE_TOKEN=... BACKLINE_SIGNING_KEY=... python bot.py https://example.org MATCH_ID
"""

import hmac
import json
import os
import secrets
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER, MATCH_ID = sys.argv[1:]
TOKEN, SIGNING_KEY = os.environ["BACKLINE_TOKEN"], os.environ["BACKLINE_SIGNING_KEY"]


def choose(view, prompt):
    """Your strategy goes here. Each choice has typed `details`; `view` is all your seat knows."""
    return secrets.choice(prompt["choices"])["id"]


def call(path="", move=None):
    url = f"{SERVER.rstrip('/')}/v1/matches/{MATCH_ID}{path}"
    headers = {"Content-Type": "application/json"} if move else {"Authorization": f"Bearer {TOKEN}"}
    with urlopen(Request(url, move and json.dumps(move).encode(), headers), timeout=30) as answer:
        return json.load(answer)


def signed(seat, turn, choice):
    nonce = secrets.token_hex(8)
    message = f"v1\n{MATCH_ID}\n{seat}\n{turn}\n{choice}\n{nonce}"
    signature = hmac.new(SIGNING_KEY.encode(), message.encode(), "sha256").hexdigest()
    return {"seat": seat, "turn": turn, "choice": choice, "nonce": nonce, "signature": signature}


pause = 0.05
while True:
    try:
        match = call()
        if match["status"] in ("finished", "abandoned"):
            break
        if match["status"] == "active" and match["seat"] in match["waiting_for"]:
            choice = choose(match["view"], match["prompt"])
            call("/moves", signed(match["seat"], match["turn"], choice))
            pause = 0.05
    except OSError as error:
        # After a 409 (the turn moved on), a 429 or an outage, just look again.
        if isinstance(error, HTTPError) and error.code < 500 and error.code not in (409, 429):
            sys.exit(json.load(error)["detail"])
        print(error, file=sys.stderr)
    time.sleep(pause)
    pause = min(pause * 2, 30)
print(match["status"], json.dumps(match["outcome"]))
