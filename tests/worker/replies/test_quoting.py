"""Our own mail, quoted in each way that mail programs have."""

import re
import textwrap
from html import escape

import pytest
from selectolax.lexbor import LexborHTMLParser

from backline_mail.parse.commands import parse_reply
from backline_mail.parse.incoming import read_mail
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Move
from tests.harness.incoming_mail import FIELDS, WROTE, html, mail, multipart, part
from tests.harness.replying import PLAYERS, SETTINGS, held, last
from tests.harness.scenes import concert, duel

pytestmark = pytest.mark.settings(**SETTINGS)


def marked(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def wrapped(text, width):
    """As a program does that knows nothing of quotes: what spills over has no mark."""
    wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    return "".join(f"{wrap.fill(line)}\n" for line in text.splitlines())


def styles(original, typed):
    text, quote = original.text, marked(original.text)
    body = LexborHTMLParser(original.html).body.inner_html
    mine = "".join(f"<div>{escape(line)}</div>" for line in typed.splitlines())
    cited = f'<div class="moz-cite-prefix">{escape(WROTE)}</div><blockquote>{body}</blockquote>'
    top, bottom = part(f"{typed}\n\n{WROTE}\n{quote}"), part(f"{WROTE}\n{quote}\n{typed}\n")
    return {
        "top": top,
        "bottom": bottom,
        "bottom, no gap": part(f"{WROTE}\n{quote}{typed}\n"),
        "no marks": part(f"{typed}\n\n{FIELDS}\n\n{text}"),
        "no marks or heading": part(f"{typed}\n{text}"),
        "HTML top": html(mine + cited),
        "HTML bottom": html(cited + mine),
        "HTML, no marks": html(mine + body),
        "both, top": multipart("alternative", top, html(mine + cited)),
        "both, bottom": multipart("alternative", bottom, html(cited + mine)),
    }


@pytest.fixture(params=[concert, duel])
def question(request, world):
    match = request.param(world, PLAYERS)
    return last(world), held(world, match).prompt(0)


def commands(body, prompt):
    return parse_reply(read_mail(mail(body)), Context(prompt)).commands


def test_in_every_style_only_the_one_move_typed_is_read(question):
    original, prompt = question
    first, second = (choice.id for choice in prompt.choices[:2])
    for typed, expected in {
        second: (Move(second),),
        f"Hello,\n{second}\nAda": (Move(second),),
        f"{first}\n{second}": (),
        "": (),
        "Hello,": (),
        "Sent from my phone": (),
        f"-- \n{second}": (),
    }.items():
        read = {name: commands(body, prompt) for name, body in styles(original, typed).items()}
        assert read == dict.fromkeys(read, expected), typed


def test_a_choice_that_spills_out_of_a_rewrapped_quote_is_not_played(question):
    original, prompt = question
    choice = prompt.choices[1].id
    # A player may cut the quote down to the choices, and any of their labels may be long.
    for width in range(65, 133):
        long_choice = f"* {'x' * (width - 6)} [{choice}]\n"
        for quote in (original.text, long_choice + re.sub(r"http\S+", "", original.text)):
            assert commands(part(wrapped(marked(quote), width)), prompt) == (), width
