"""What all our mail shares: two parts from a pair of templates, its ids and its headers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import css_inline
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markdown_it import MarkdownIt
from markupsafe import Markup

from backline_art import theme
from backline_mail import dkim
from backline_mail.compose import InlineImage, OutgoingMail
from backline_matches.audit.rules import receipts
from backline_matches.host import Host
from backline_matches.people.service.mail_settings import url_for_person
from backline_schemas.records.people import Person

MAX_HTML_BYTES = 80_000
"""Gmail clips a mail near 102 KB."""
_MAX_BREVITY = 2
# Our links are credentials, so no provider may rewrite them to pass through its servers.
_NO_LINK_TRACKING = {
    "X-SMTPAPI": '{"filters": {"clicktrack": {"settings": {"enable": 0, "enable_text": false}}}}',
    "X-Mailgun-Track-Clicks": "no",
    "X-PM-TrackLinks": "None",
}


@cache
def _markdown(text: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(text))


_TEMPLATES = Environment(
    loader=PackageLoader("backline_worker.notifications"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["palette"] = theme
_TEMPLATES.filters["markdown"] = _markdown
_INLINER = css_inline.CSSInliner(load_remote_stylesheets=False)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """`id` is the same for every attempt at one mail, so that a client can drop a duplicate."""

    id: str
    subject: str
    template: str
    values: Mapping[str, object]
    match: str | None = None
    asks_turn: int | None = None
    answers: Sequence[str] = ()
    """The Message-IDs of the replies that this is a receipt for."""
    reply_to: str | None = None
    images: tuple[InlineImage, ...] = ()
    commitment: str | None = None
    """For a header: evidence that the reader keeps, and need not see."""
    receipts: Sequence[str] = ()
    """The signed receipts of the reader's moves, likewise."""


def letter(host: Host, person: Person, draft: Draft) -> OutgoingMail:
    """The person must have a record, or their links would lead nowhere."""
    settings_url = url_for_person(host, person)
    values = {
        **draft.values,
        "subject": draft.subject,
        "settings_url": settings_url,
        "takes_replies": draft.reply_to is not None,
    }
    text = _TEMPLATES.get_template(f"{draft.template}.txt").render(values)
    return_token = host.reply_addresses.return_token(person.address)
    headers = {
        **_thread(host, draft),
        **_NO_LINK_TRACKING,
        "Auto-Submitted": "auto-replied" if draft.answers else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "List-Unsubscribe": f"<{settings_url}/unsubscribe>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        # Reports quote headers, which helps where a relay has replaced the envelope's sender.
        "X-Backline-Return": return_token,
    }
    if draft.match:
        headers["X-Backline-Match"] = draft.match
    if draft.commitment:
        headers["X-Backline-Commitment"] = draft.commitment
    if draft.receipts:
        headers[receipts.HEADER] = " ".join(draft.receipts)
    if draft.asks_turn:
        headers["X-Backline-Turn"] = str(draft.asks_turn)
    return OutgoingMail(
        to=person.address,
        subject=draft.subject,
        text=text,
        html=_html(draft.template, values),
        message_id=_message_id(host, draft.id),
        headers=headers,
        images=draft.images,
        reply_to=draft.reply_to,
        envelope_from=host.reply_addresses.tagged(return_token),
        sign=dkim.signer(
            host.settings.dkim_key_file, host.settings.dkim_selector, host.settings.sending_domain
        ),
    )


def _html(template: str, values: Mapping[str, object]) -> str:
    """With its styles inlined. While it is too long, the template is asked to leave more out."""
    for brevity in range(_MAX_BREVITY + 1):
        page = _TEMPLATES.get_template(f"{template}.html").render(values, brevity=brevity)
        html = _INLINER.inline(page)
        if len(html.encode()) + html.count("\n") < MAX_HTML_BYTES:
            break
    return html


def _message_id(host: Host, name: str) -> str:
    return f"<{name}@{host.settings.sending_domain}>"


def _thread(host: Host, draft: Draft) -> dict[str, str]:
    # Some relays replace the Message-ID, but replies copy References, so the mail is named there.
    names = (draft.match, f"{draft.id}.ref" if draft.reply_to else None)
    ids = [*(_message_id(host, name) for name in names if name), *draft.answers]
    return {"In-Reply-To": ids[-1], "References": " ".join(ids)} if ids else {}
