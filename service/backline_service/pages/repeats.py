"""Makes every form safe to send twice, with nothing to add to a template or a view.

The forms of each page that goes out get a random nonce. A form that comes in again with the same
nonce and contents waits for the first copy and gets that one's answer, and its view is not run. A
form that was refused changed nothing, so it is tried again.
"""

import hashlib
import re
import secrets
from contextlib import suppress

from flask import Flask, Response, g, request
from redis import RedisError

from backline_matches.repeats import service as repeats
from backline_matches.repeats.service import Answer, SentForm
from backline_service.api.base import is_api_request
from backline_service.context import client, host
from backline_service.pages import cookies

FIELD = "nonce"

# Users' text is escaped, so only a template can write this.
_POST_FORM = re.compile(rb'<form\b[^>]* method="post"[^>]*>')
_MAX_ANSWER_BYTES = 16 * 1024
"""Only pages that change nothing, such as a long list to check, are larger."""


def install(app: Flask) -> None:
    app.before_request(_answer_repeat)
    # Flask runs these last first, so an answer is remembered without its forms' nonce.
    app.after_request(_add_nonce)
    app.after_request(_remember_answer)
    app.teardown_request(_end)


def do_not_remember() -> None:
    """Don't remember this form's answer: its view is safe to run twice.

    Every form that sets a value needs this, as another page may have changed the value between
    the two copies.
    """
    g.forgets_sent_form = True


def _add_nonce(response: Response) -> Response:
    if response.mimetype == "text/html" and not response.is_streamed:
        field = f'<input type="hidden" name="{FIELD}" value="{secrets.token_urlsafe(12)}">'.encode()
        response.set_data(_POST_FORM.sub(lambda tag: tag[0] + field, response.get_data()))
    return response


def _answer_repeat() -> Response | None:
    if request.method != "POST" or is_api_request() or not request.form.get(FIELD):
        return None
    form = SentForm(_digest([request.path, request.form[FIELD]]), _fingerprint())
    answer = repeats.begin_form(host(), form)
    g.sent_form = form
    # Otherwise a stranger could hand their own sign-in to another browser.
    browser = cookies.sent_browser_id()
    senders = ("", browser, browser and cookies.csrf_token())
    g.is_repeat = answer is not None and answer.browser in senders
    return Response(answer.body, answer.status, answer.headers) if answer and g.is_repeat else None


def _remember_answer(response: Response) -> Response:
    if "sent_form" not in g or g.is_repeat or "forgets_sent_form" in g:
        return response
    browser, body = _sender(response), response.get_data()
    headers = [(name, value) for name, value in response.headers if browser or name != "Set-Cookie"]
    if response.status_code < 400 and len(body) <= _MAX_ANSWER_BYTES:
        # What the form asked for is stored, so its answer must go out whatever happens here.
        with suppress(RedisError):
            answer = Answer(response.status_code, headers, body, browser)
            repeats.remember_answer(host(), g.sent_form, answer, client())
    return response


def _sender(response: Response) -> str:
    """Who may see the answer again. A page may hold a new key, so it ends with the session."""
    browser = cookies.sent_browser_id()
    keeps_session = response.status_code < 300 and "Set-Cookie" not in response.headers
    return cookies.csrf_token() if browser and keeps_session else browser


def _end(error: BaseException | None) -> None:
    if form := g.pop("sent_form", None):
        with suppress(RedisError):
            repeats.end_form(host(), form)


def _fingerprint() -> str:
    """A hash of the fields. The raw body won't do, as its multipart boundary changes each time."""
    files = []
    for name, upload in request.files.items(multi=True):
        files.append((name, upload.read()))
        upload.seek(0)
    return _digest([request.path, sorted(request.form.items(multi=True)), files])


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
