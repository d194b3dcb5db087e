"""Table talk and band names: saying a line, mentioning a player, muting one."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace

from backline_games.words import fold, listed
from backline_matches.core.rules import status
from backline_matches.model import journal, references
from backline_matches.model.journal import Line, SeenEvent
from backline_matches.model.match import Match
from backline_matches.model.times import DAY, MINUTE
from backline_matches.notifications.rules import outbox
from backline_matches.talk.rules.transcript import TalkLine
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.events import BandNamed, Said, Talk

_LINES_REMEMBERED = 4

MAX_MENTIONS_A_DAY = 10
"""Mails that one player can cause in one match. Past it, a line waits for the next mail."""
# Thai, Korean, Japanese and Chinese put the next word or an honorific straight after a name.
_UNSPACED = "[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff]"
_AT = re.compile(rf"(?:(?<![^\W_])|(?<={_UNSPACED}))@(?=\S)")
_POSSESSIVE = re.compile(r"['\u2019]s\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+|[^\w\s\x00-\x7f]")


def say(match: Match, number: int, text: str) -> None:
    status.require(match, "inviting", "active", "paused")
    status.require_player(match, number)
    said = Said(number, typed_text.one_line(text, typed_text.MAX_TALK, "say"))
    journal.announce(match, said)
    talk = match.seats[number].talk
    talk.mentions_note = _mail_mentions(match, said)
    talk.spoke_at = match.now if talk.mentions_note else 0


def say_once(match: Match, number: int, text: str, nonce: str) -> None:
    """Say a line, unless the form with this nonce has said it already."""
    seat = match.seats[number]
    if not has_said(match, number, text, nonce):
        say(match, number, text)
        seat.talk.said = (*seat.talk.said, _digest(text, nonce))[-_LINES_REMEMBERED:]


def has_said(match: Match, number: int, text: str, nonce: str) -> bool:
    return _digest(text, nonce) in match.seats[number].talk.said


def _digest(text: str, nonce: str) -> str:
    return hashlib.sha256(f"{nonce}/{text}".encode()).hexdigest()[:12]


def say_after_the_end(match: Match, number: int, text: str) -> None:
    """No further mail is due, so the line gets its own.

    The match's events are complete, so it is written for no reader: only the transcript has it.
    """
    status.require_player(match, number)
    said = Said(number, typed_text.one_line(text, typed_text.MAX_TALK, "say"))
    journal.announce(match, said, ())
    for other in range(len(match.seats)):
        if other != number and may_hear(match, other, number):
            outbox.notify(match, other, "last-word", number, line=said.line)


def name_band(match: Match, number: int, text: str) -> None:
    status.require(match, "inviting", "active", "paused")
    seat = status.require_player(match, number)
    if "band" in seat.talk.locked:
        side = match.game.side_word
        detail = f"Your {side}'s name was reset, and can't be set again in this match."
        raise Refusal("forbidden", detail, field="band")
    band = typed_text.one_line(text, typed_text.MAX_NAME, "band")
    if band != seat.band:
        seat.band, seat.talk.band_handovers = band, 0
        journal.announce(match, BandNamed(number, band))


def mentions_note(match: Match, number: int) -> str:
    """Who is told of the line that this seat has just said, if it had an `@`."""
    talk = match.seats[number].talk
    is_fresh = match.now - talk.spoke_at < MINUTE
    return references.with_names(talk.mentions_note, match.seats) if is_fresh else ""


def _mail_mentions(match: Match, said: Said) -> str:
    """Returns what came of them. It gives away nobody's mutes or mail settings."""
    speaker, seat = said.seat, match.seats[said.seat]
    mentions = _mentions(said.line, match.names)
    notes: dict[str, list[str]] = {}
    for number in named_in(said.line, match.names):
        if number == speaker:
            continue
        recent = tuple(at for at in seat.talk.mentions_at if match.now - at < DAY)
        if not (match.seats[number].address and match.seats[number].in_play):
            note = "No mail goes to {}: only people who are playing get one."
        elif len(recent) >= MAX_MENTIONS_A_DAY:
            note = "You have used today's mentions, so {} will read it with their next mail."
        else:
            note = "Your line is mailed to {}, as their mail settings allow."
            # Counted even if muted, so that the limit tells the speaker nothing.
            seat.talk.mentions_at = (*recent, match.now)
            if may_hear(match, number, speaker):
                outbox.notify(match, number, "mention", speaker, line=said.line)
        notes.setdefault(note, []).append(references.to_player(number))
    sentences = [note.format(listed(players)) for note, players in notes.items()]
    if [] in mentions:
        others = listed([each for n, each in enumerate(match.references) if n != speaker], "or")
        sentences.append(
            f"An @ named no player clearly, so it mailed nobody. You can name {others}."
        )
    return " ".join(sentences)


def named_in(line: str, names: list[str]) -> list[int]:
    return list(dict.fromkeys(number for each in _mentions(line, names) for number in each))


def _mentions(line: str, names: list[str]) -> list[list[int]]:
    """Each `@` names whoever has most of their name after it: `@ada` will do for Ada Lovelace.

    A whole name beats the start of a longer one, and a start that two names share names nobody.
    """
    found = []
    for text in _AT.split(fold(_POSSESSIVE.sub("", line)))[1:]:
        words = _WORD.findall(text)
        fits = [_fit(words, _WORD.findall(fold(_POSSESSIVE.sub("", name)))) for name in names]
        count, is_whole = best = max(fits)
        is_clear = count and (is_whole or fits.count(best) == 1)
        found.append([number for number, fit in enumerate(fits) if is_clear and fit == best])
    return found


def _fit(words: list[str], name: list[str]) -> tuple[int, bool]:
    """How many letters were typed of the name's words, and whether that is all of them."""
    if words and name and _is_word(words[0], "".join(name)):
        return len("".join(name)), True
    pairs = enumerate(zip(words, name, strict=False))
    count = next((at for at, (a, b) in pairs if not _is_word(a, b)), min(len(words), len(name)))
    return len("".join(name[:count])), count == len(name) > 0


def _is_word(typed: str, word: str) -> bool:
    return bool(re.match(rf"{re.escape(word)}(?:$|{_UNSPACED})", typed))


def bands_heard(match: Match, listener: int | None) -> list[str | None]:
    """Each seat's band name. It is its player's own words, so a mute hides it."""
    return [
        seat.band if may_hear(match, listener, number, seat.talk.band_handovers) else None
        for number, seat in enumerate(match.seats)
    ]


def may_hear(match: Match, listener: int | None, speaker: int | None, handovers: int = 0) -> bool:
    """None stands for a spectator, and for a line that is not talk.

    `handovers` is how often the speaker's seat has changed hands since. Muting a seat also mutes
    its earlier players, and they stay muted when it changes hands.
    """
    if listener is None or speaker is None:
        return True
    earlier = match.seats[speaker].seating.predecessors[:handovers]
    was_muted = any(listener in each.muted_by for each in earlier)
    return not was_muted and speaker not in match.seats[listener].talk.muted


def set_muted(match: Match, listener: int, speaker: int, *, muted: bool) -> None:
    if not 0 <= speaker < len(match.seats) or speaker == listener:
        raise Refusal("invalid", "Give the number of another player's seat.", field="value")
    seat = match.seats[listener]
    others = set(seat.talk.muted) - {speaker}
    seat.talk.muted = tuple(sorted(others | {speaker} if muted else others))
    if muted:
        outbox.drop_talk(seat, speaker)


def heard(match: Match, listener: int | None, lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if may_hear(match, listener, line.speaker, line.handovers))


def as_heard(match: Match, listener: int | None, event: SeenEvent) -> SeenEvent:
    """A muted line is emptied and not dropped, so that a reader's events keep their numbers."""
    if isinstance(fact := event.fact, Talk):
        since = journal.handovers_since(match, fact.seat, listener, event.number)
        if not may_hear(match, listener, fact.seat, since):
            return replace(event, fact=fact.emptied())
    return event


def muted_lines(match: Match, listener: int | None, lines: Iterable[TalkLine]) -> set[int]:
    """Their numbers."""
    return {e.number for e in lines if not may_hear(match, listener, e.fact.seat, e.handovers)}
