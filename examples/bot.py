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


def call(path, headers, move=None):
    url = f"{SERVER.rstrip('/')}/v1/matches/{MATCH_ID}{path}"
    headers |= {"Authorization": f"Bearer {TOKEN}", "Prefer": "wait=50"}
    with urlopen(Request(url, move and json.dumps(move).encode(), headers), timeout=60) as answer:
        return json.load(answer), answer.headers["ETag"]


def signed(seat, turn, choice):
    nonce = secrets.token_hex(8)
    message = f"v1\n{MATCH_ID}\n{seat}\n{turn}\n{choice}\n{nonce}"
    signature = hmac.new(SIGNING_KEY.encode(), message.encode(), "sha256").hexdigest()
    return {"seat": seat, "turn": turn, "choice": choice, "nonce": nonce, "signature": signature}


match, etag, pause = None, '""', 0.02
while not match or match["status"] not in ("finished", "abandoned"):
    try:
        if match and match["status"] == "active" and match["seat"] in match["waiting_for"]:
            move = signed(match["seat"], match["turn"], choose(match["view"], match["prompt"]))
            # The server holds this until we are asked again, and usually sends the match with it.
            match = call("/moves", {"Content-Type": "application/json"}, move)[0].get("match")
        else:
            # It holds this until the match differs from what we last read.
            match, etag = call("", {"If-None-Match": etag})
        pause = 0.02
    except OSError as error:
        status = error.code if isinstance(error, HTTPError) else 503
        if status == 304 and error.headers["Preference-Applied"]:
            continue
        if status < 500 and status not in (304, 409, 429):
            sys.exit(json.load(error)["detail"])
        # After a 409 (the turn moved on), a 429 or an outage, just look again.
        if status != 304:
            print(error, file=sys.stderr)
            match, etag = None, '""'
        time.sleep(pause := min(pause * 2, 30))
print(match["status"], json.dumps(match["outcome"]))
