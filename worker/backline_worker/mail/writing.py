"""What all our mail shares: its two parts from a pair of templates, its ids and its headers."""

from email.utils import parseaddr

import css_inline
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from backline_art import palette
from backline_matches.host import Host

_TEMPLATES = Environment(
    loader=PackageLoader("backline_worker.mail"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["palette"] = palette
_INLINER = css_inline.CSSInliner(load_remote_stylesheets=False)


def both_parts(template: str, **values: object) -> tuple[str, str]:
    """The text, and the HTML with its styles inlined as mail clients need."""
    text = _TEMPLATES.get_template(f"{template}.txt").render(values)
    html = _TEMPLATES.get_template(f"{template}.html").render(values)
    return text, _INLINER.inline(html)


def message_id(host: Host, *parts: str | int) -> str:
    domain = parseaddr(host.settings.mail_from)[1].rpartition("@")[2]
    return f"<{'.'.join(map(str, parts))}@{domain}>"


def headers(host: Host, match_id: str | None, in_reply_to: str | None = None) -> dict[str, str]:
    """Marks the mail as automatic, and threads it under its match."""
    fields = {
        "Auto-Submitted": "auto-replied" if in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "All",
    }
    thread = [message_id(host, match_id)] if match_id else []
    thread += [in_reply_to] if in_reply_to else []
    if thread:
        fields |= {"In-Reply-To": thread[-1], "References": " ".join(thread)}
    if match_id:
        fields["X-Backline-Match"] = match_id
    return fields
