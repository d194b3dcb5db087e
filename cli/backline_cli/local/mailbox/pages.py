"""The pages for reading the local mailbox, and replying as a mail program would."""

import re
import smtplib
from base64 import b64encode
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from backline_cli.local.mailbox.inbox import Inbox, Listing
from backline_mail import mime
from backline_mail.transport import TIMEOUT_SECONDS
from backline_worker.replies.listener import place_of

MAX_LISTED_MAILS = 200

_SANDBOX = "allow-top-navigation-by-user-activation allow-popups allow-popups-to-escape-sandbox"
_PAGE_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_MAIL_POLICY = (
    f"sandbox {_SANDBOX}; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "frame-ancestors 'self'"
)

pages = Blueprint("mailbox", __name__)


def create_app(inbox: Inbox, replies_to: str | None) -> Flask:
    app = Flask(__name__)
    # Prevents DNS rebinding, by which any site could read the mail.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.config.update(REPLIES_TO=replies_to, MAX_CONTENT_LENGTH=64 * 1024)
    app.extensions["inbox"] = inbox
    app.register_blueprint(pages)
    app.after_request(_add_security_headers)
    return app


@pages.get("/")
def newest() -> str:
    listings = _inbox().newest_first()
    return mail(listings[0].key) if listings else _page("mailbox.html", None)


@pages.get("/inbox")
def inbox() -> str:
    return _page("mailbox.html", None)


@pages.get("/list")
def refreshed_list() -> str:
    return _page("list.html", request.args.get("open"))


@pages.get("/mail/<key>")
def mail(key: str, fault: str | None = None) -> str:
    message = _inbox().message(_listing(key).key)
    _inbox().mark_read(key)
    framed = request.args.get("part") != "text" and message.get_body(["html"]) is not None
    text = _body(message, "plain")
    can_reply = current_app.config["REPLIES_TO"] and "Reply-To" in message
    shown = {"framed": framed, "text": text, "can_reply": can_reply, "fault": fault}
    return _page("mailbox.html", key, mail=_listing(key), **shown)


@pages.post("/mail/<key>/reply")
def reply(key: str) -> ResponseReturnValue:
    if request.origin not in (None, request.host_url.rstrip("/")):
        abort(403, "Another site can't reply for you.")
    message, server = _inbox().message(_listing(key).key), current_app.config["REPLIES_TO"]
    if not server or "Reply-To" not in message:
        abort(409, "This mail takes no replies.")
    try:
        send_reply(server, message, _body(message, "plain"), request.form.get("typed", ""))
    except OSError:
        return mail(key, "The reply was not taken. Is the worker running? Try again."), 502
    return redirect(url_for(".mail", key=key, sent=1), 303)


@pages.get("/mail/<key>/html")
def html(key: str) -> Response:
    message = _inbox().message(_listing(key).key)
    page = _body(message, "html")
    for part in message.walk():
        data, kind = part.get_payload(decode=True), part.get_content_type()
        if isinstance(data, bytes) and re.fullmatch(r"image/\w+", kind):
            cid = re.escape(str(part["Content-ID"]).strip("<>"))
            image = f"data:{kind};base64,{b64encode(data).decode()}"
            page = re.sub(rf"cid:{cid}(?=[\"')\s>])", image, page)
    page = f'<!doctype html><base target="_top">{page}'
    return Response(page, headers={"Content-Security-Policy": _MAIL_POLICY})


@pages.get("/mail/<key>/source")
def source(key: str) -> Response:
    return Response(_inbox().raw(_listing(key).key), mimetype="text/plain")


def _page(template: str, open_key: str | None, **values: object) -> str:
    listings = _inbox().newest_first()
    return render_template(
        template,
        listings=listings[:MAX_LISTED_MAILS],
        total=len(listings),
        unread=_inbox().unread(),
        open_key=open_key,
        sandbox=_SANDBOX,
        **values,
    )


def _inbox() -> Inbox:
    found: Inbox = current_app.extensions["inbox"]
    return found


def _listing(key: str) -> Listing:
    found = (listing for listing in _inbox().newest_first() if listing.key == key)
    return next(found, None) or abort(404, "There is no such mail.")


def _body(message: EmailMessage, subtype: str) -> str:
    part = message.get_body([subtype])
    data = None if part is None else part.get_payload(decode=True)
    if part is None or not isinstance(data, bytes):
        return ""
    return mime.decode(data, part.get_content_charset("utf-8"))


def _add_security_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    response.headers["Cache-Control"] = "no-store"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def send_reply(server_url: str, original: EmailMessage, quoted: str, typed: str) -> None:
    """Raises `OSError` if the server doesn't take it."""
    reply = EmailMessage()
    reply["From"], reply["To"] = original["To"], original["Reply-To"]
    reply["Subject"] = f"Re: {original['Subject']}"
    reply["Date"] = formatdate(localtime=True)
    reply["Message-ID"] = make_msgid(domain="localhost")
    reply["In-Reply-To"] = original["Message-ID"]
    quote = "".join(f"> {line}\n" for line in quoted.splitlines())
    text = f"{typed}\n\nOn {original['Date']}, {original['From']} wrote:\n{quote}"
    reply.set_content(text, cte="quoted-printable")
    client = smtplib.LMTP if server_url.startswith("lmtp") else smtplib.SMTP
    with client(*place_of(server_url), "localhost", timeout=TIMEOUT_SECONDS) as server:
        server.send_message(reply)
