"""Small mails in the forms that real programs write, and a question for them to answer."""

import base64
import quopri

from backline_games.game import Choice, Prompt
from backline_mail.parse.commands import parse_reply
from backline_mail.parse.incoming import read_mail
from backline_mail.parse.lines import Context

CHOICES = (
    Choice("pass", "Pass"),
    *(Choice(f"bid-{n}", f"Bid ${n:,}", aliases=(str(n),)) for n in (1000, 2500, 3000, 10000)),
    Choice("reykjavik", "Reykjavík"),
    Choice("sao-paulo", "São Paulo"),
    Choice("a1", "Take A1", aliases=("Smoke & Mirrors", "Encore")),
    Choice("a2", "Take A2", aliases=("Who's Listening?", "Encore")),
)
PROMPT = Prompt("bid", "An auction", "What do you do?", "Pick one.", CHOICES, "pass")
CITIES = ("New York", "York", "Reykjavík", "São Paulo", "Oslo", "Rio de Janeiro")
CITY_IDS = ("new-york", "york", "reykjavik", "sao-paulo", "oslo", "rio-de-janeiro")


def part(text, kind="text/plain", charset="utf-8", encoding="8bit"):
    encode = {"8bit": bytes, "base64": base64.encodebytes, "quoted-printable": quopri.encodestring}
    head = f"Content-Type: {kind}; charset={charset}\nContent-Transfer-Encoding: {encoding}\n\n"
    return head.encode() + encode[encoding](text.encode(charset))


def html(text, **options):
    return part(text, "text/html", **options)


def multipart(subtype, *parts, boundary=None):
    line = f"--{boundary or subtype}".encode()
    head = f'Content-Type: multipart/{subtype}; boundary="{boundary or subtype}"\n\n'.encode()
    return head + b"".join(b"%b\n%b\n" % (line, each) for each in parts) + line + b"--\n"


def mail(body, **headers):
    usual = {"From": "Ada <ada@example.org>", "To": "play+t0k@example.org", "Subject": "Re: Turn 7"}
    lines = [f"{name.replace('_', '-')}: {value}\n" for name, value in (usual | headers).items()]
    return "".join(lines).encode() + (part(body) if isinstance(body, str) else body)


def commands(raw):
    return parse_reply(read_mail(raw), Context(PROMPT)).commands


WROTE = "On Fri, 6 Mar 2026 at 09:14, Backline <play@example.org> wrote:"
FIELDS = "From: Backline\nSent: Friday 09:14\nTo: Ada\nSubject: Turn 7"

FORMS = {
    "top": lambda t, q: part(f"{t}\n\n{WROTE}\n\n> {q}\n"),
    "top, no gap": lambda t, q: part(f"{t}\n{WROTE}\n> {q}\n"),
    "quoted attribution": lambda t, q: part(f"{t}\n> {WROTE}\n>\n> {q}\n"),
    "quoted headers": lambda t, q: part(f"\n{t}\n\n> To: Ada\n> \n> {q}\n \t\t "),
    "phone signature": lambda t, q: part(f"{t}\n\nSent from my phone\n\n{WROTE}\n\n> {q}\n"),
    "signature": lambda t, q: part(f"{t}\n-- \n{q}\n"),
    "unmarked under headers": lambda t, q: part(f"{t}\n\n{FIELDS}\n\n{q}\n"),
    "unmarked under a rule": lambda t, q: part(f"{t}\n----- Original Message -----\n{q}\n"),
    "unmarked under an attribution": lambda t, q: part(f"{t}\n\n   {WROTE}\n\n {q}\n"),
    "bottom": lambda t, q: part(f"{WROTE}\n> {q} \n{t}"),
    "bottom, wrapped attribution": lambda t, q: part(
        f"Am 06.03.26 um 09:14 schrieb Backline <\nplay@example.org>:\n\n> {q}\n\n{t}\n"
    ),
    "between quotes": lambda t, q: part(f"{WROTE}\n\n> {q}\n\n{t}\n\n{WROTE}\n> {q}\n"),
    "russian base64": lambda t, q: part(
        f"{t}\n06.03.2026 09:14 Backline <\nplay@example.org> пишет:\n\n> {q}\n", encoding="base64"
    ),
    "korean": lambda t, q: part(f"{t}\n\n원본 메일\n{q}", charset="euc-kr", encoding="base64"),
    "utf-16": lambda t, q: part(f"{t}\r\n\r\n> {q}", charset="utf-16", encoding="base64"),
    "no-break spaces": lambda t, q: part(
        f"\xa0{t}\xa0\n\xa0\nGrüße\n-- \n{q}", charset="latin-1", encoding="quoted-printable"
    ),
    "flowed": lambda t, q: part(
        f"{WROTE}\n> You could \n> {q} \n\n{t}\n", "text/plain; format=flowed"
    ),
    "alternative": lambda t, q: multipart(
        "alternative",
        part(f"{t}\n\n{WROTE}\n> {q}"),
        html(f'<div>{t}</div><div class="gmail_quote">{WROTE}<blockquote>{q}</blockquote></div>'),
    ),
    "signature marked only in html": lambda t, q: multipart(
        "alternative", part(f"{t}\n\n{q}"), html(f'{t}<div class="gmail_signature">{q}</div>')
    ),
    "html blockquote": lambda t, q: html(
        f"<head><title>{q}</title><style>p {{}}</style></head><p>{t}</p>\n<p>Backline schrieb am"
        f" 06.03.2026 09:14:</p><blockquote><pre>Grüße\n{q}\n</pre></blockquote>",
        charset="iso-8859-1",
    ),
    "html quote in a div": lambda t, q: html(
        f'<div><div>{t}</div>\n<div>&nbsp;\n<div name="quote"><div>Hi</div>{q}<br/>{q}</div></div>'
    ),
    "html under a rule": lambda t, q: html(f"<p>{t}<o:p></o:p></p><hr><div>{q}</div>"),
    "html bottom": lambda t, q: html(f"<blockquote><div>{q}</div>{q}</blockquote>{t}"),
    "html hidden preview": lambda t, q: html(f'<div style="display: none">{q}</div><b>{t}</b>'),
    "photo first": lambda t, q: multipart(
        "mixed", part("\n"), part(q, "image/jpeg", encoding="base64"), part(f"{t}\n\n> {q}")
    ),
    "text file attached": lambda t, q: multipart(
        "mixed", part(t), b"Content-Disposition: attachment\n" + part(q)
    ),
}
"""Each makes a body from the typed text and a line to plant where it must not be read."""
