"""What a reply asks for, besides moves and orders: each is done, or answered with its link."""

import json
import re
from contextlib import suppress
from dataclasses import astuple, dataclass, replace

from backline_games.game import Choice
from backline_games.words import counted
from backline_mail.parse import english
from backline_mail.parse.likely import respelt
from backline_mail.parse.matching import bare_words, is_courtesy
from backline_mail.parse.orders import (
    AnswerAhead,
    Proposal,
    Request,
    Say,
    SeatAction,
    Vacation,
    Word,
    as_imperative,
)
from backline_mail.parse.spelling import CUT, UNFINISHED, runs_of, sentence, spelling
from backline_mail.parse.vocabulary import is_sum, vocabularies
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.orders.rules import book
from backline_matches.people.service import mail_settings
from backline_matches.play.service import actions
from backline_matches.play.service.acting import Actor
from backline_matches.play.service.actions import Confirmation
from backline_schemas.errors import Refusal
from backline_schemas.typed_text import zone_of_place

LINKS = {Request.REPORT: "talk_url", Request.SETTINGS: "settings_url"}
"""By name, as a receipt is stored and a link never is."""

_AMOUNTS = english.MOST | english.phrases("nothing, zero, nil") | set(zip(english.NUMBERS))
_AMOUNTS -= {("one",)}

_AWAY = "(?:vacation|holiday)"
_VACATION = re.compile(
    rf"(?:(?:im|i am|ill be|i will be|put me|set me|mark me|take|taking|i need|set|start|going|off"
    rf"|on|a|my|as) )*(?:(?:{_AWAY}|away|pause (?:me|my \w+))(?: for| of)?(?: the next)? )?"
    rf"(?P<count>\w+)(?: (?P<unit>days?|weeks?))?(?: (?:of )?{_AWAY})?"
    r"(?: (?:from|starting)(?: now| today)?)?"
)
_BACK = re.compile(
    rf"{_AWAY} (?:end|off|over|stop|none|0)|(?:end|stop|cancel) (?:my )?{_AWAY}"
    rf"|(?:im |i am )?back from (?:my )?{_AWAY}"
)
_ZONE = re.compile(
    r"(?i)(?:(?:set|change|switch) )?(?:my )?time ?zone(?: is(?: now)?| to| ?:)? ([\w/ -]+)"
)
_COMMANDING = re.compile(
    r"(?:stop (?!hid|mut|block|ignor)|no more|enough|(?:dont|do not) (?:ask|send)|turn|switch|set"
    r"|(?:un)?mute|hide|block|silence|put me|show(?!.* how)|use|change"
    r"|(?:im|i am) (?:in|on) .* time\b)"
)
_QUALIFYING = english.DOUBTS - {"stop", "switch", "change", "more"} | {"about", "next", "from"}
_REQUESTS: dict[Word | Request, str] = {
    Request.UNDO: r"undo|take (\w+ ){0,3}back|(change|withdraw) my (last )?(move|mind|bid|answer)"
    r"|still change",
    Request.REPORT: "report",
    Request.SETTINGS: r"settings|unsubscribe|(e ?mail|new|my) address|(fewer|many) (e ?)?mails"
    r"|stop (e ?)?mailing",
    Word.RESIGN: r"resign(ing|ation)?|(i )?quit|concede|forfeit"
    r"|(leave|(out of|from)) (the|this) (match|game)",
    Request.ORDERS: r"orders|instructions|my plans?|(answered|ordered|set up|queued)( ahead)?$",
    Word.HELP: r"help|commands|how .*(reply|answer)|can i (type|write|say|reply)",
    Word.RULES: r"rules|how .*(win|won|play|works?|scoring)",
    Word.STATUS: r"status|scores?|standings?|whose|who.* (winning|leading|waiting)|stand(?! by)"
    r"|the board|the table|state of|deadline",
}
_REQUESTING = re.compile(
    r"(?:what|how|when|where|who|can i|could i|is it|is there|do i|show|send|list|remind|tell me"
    r"|explain|give me|i need|i get|see|know|change|update|my|current|mail)"
)
_WISHING = re.compile(r"(?i)\?|\b(please|kindly|i|me|my|you)\b")
_SPAN = re.compile(r"\b(\w+) (day|week|fortnight)s?\b")
_DAYS = {"day": 1, "week": 7, "fortnight": 14}


@dataclass(frozen=True)
class Mute(SeatAction):
    action = "mute"
    seat: int
    on: bool


@dataclass(frozen=True)
class SetZone(SeatAction):
    action = "time-zone"
    place: str


@dataclass(frozen=True)
class AskAhead(SeatAction):
    action = "ask-ahead"
    on: bool


def setting_in(names: list[str], line: str) -> list[SeatAction]:
    """A setting changes only if the whole line asks for that."""
    line = as_imperative(line)
    words = "" if UNFINISHED.search(line) else " ".join(bare_words(line))
    if vacation := _vacation(words):
        return [*vacation]
    if words == "ask me ahead":
        return [AskAhead(on=True)]
    if zone := _ZONE.fullmatch(re.sub(r"(?: now)?(?:,? (?:please|thanks))?[.!]*$", "", line)):
        return [SetZone(zone[1])]
    # Key words will do in one plain command, as these harm nothing and the receipt names them.
    rest = re.sub("^(no|dont|do not) |from (me|now)", "", words)
    is_plain = (
        _COMMANDING.match(words) and _QUALIFYING.isdisjoint(rest.split()) and "?" not in words
    )
    is_one = sum(not is_courtesy(each) for each in CUT.split(line)) == 1
    found = likely_setting(names, line, beside_move=True) if is_plain and is_one else None
    is_own = isinstance(found, Mute) or not any(f" {each.lower()} " in words for each in names)
    return [found] if found and is_own and not isinstance(found, Vacation) else []


def _vacation(words: str) -> list[Vacation]:
    if _BACK.fullmatch(words):
        return [Vacation(0)]
    found = _VACATION.fullmatch(words.replace("a week", "1 week").replace("a fortnight", "2 weeks"))
    if not (found and re.search(f"{_AWAY}|away|pause", words)):
        return []
    typed, unit = found["count"], found["unit"] or ""
    count = int(typed) if re.fullmatch("[0-9]{1,3}", typed) else english.NUMBERS.get(typed)
    return [] if count is None else [Vacation(count * 7 if "week" in unit else count)]


def request_in(line: str) -> Word | Request | None:
    """What a sentence asks to be shown. None of these changes anything, so a key word will do."""
    words = bare_words(as_imperative(line))
    text = " ".join(words)
    if UNFINISHED.search(line) or {*words} & {*english.DENIALS, "if", "unless", "before", "first"}:
        return None
    for request, pattern in _REQUESTS.items():
        found = re.search(rf"\b(?:{pattern})\b", text)
        if found and (found.start() == 0 or _REQUESTING.match(text)):
            return request
    return None


def likely_requests(line: str, *, beside_move: bool) -> tuple[Word | Request, ...]:
    """For a line that means nothing else: what a key word in any of its clauses asks for."""
    is_wish = "?" in line if beside_move else _WISHING.search(line)
    for clause in CUT.split(line) if is_wish else ():
        words = sentence(clause).words
        is_own = not {"i", "im", "id", "ill", "me", "my"}.isdisjoint(words)
        is_meant = is_own and (english.DENIALS | {"if", "unless"}).isdisjoint(words)
        for request, pattern in _REQUESTS.items():
            found = re.search(rf"\b(?:{pattern})\b", " ".join(words))
            if found and (is_meant or request is not Word.RESIGN):
                return (request,)
    return ()


def likely_setting(names: list[str], line: str, beside_move: bool) -> SeatAction | None:
    """The setting that the key words of a sentence point to."""
    words = sentence(line).words

    def has(pattern: str) -> bool:
        return re.search(rf"\b(?:{pattern})\b", " ".join(words)) is not None

    is_ahead = has("ahead|advance|early|beforehand|future") and has("ask(ing|ed)?|questions?")
    if is_ahead and has("stop|no|not|dont|off|enough|quit") and not has("ask me this"):
        return AskAhead(on=False)
    firsts = ["".join(spelling(each)[:1]) for each in names]
    seats = [n for n, first in enumerate(firsts) if first in words or f"{first}s" in words]
    seats = [n for n in seats if has(re.escape(" ".join(spelling(names[n]))))] or seats
    is_about_talk = has("chat|talk|messages|comments|banter|says|hear")
    is_hiding = has("hide|block|ignore|stop|dont want|no more|off")
    if len(seats) == 1 and (has("(un)?mute|silence") or (is_about_talk and is_hiding)):
        return None if has("report") else Mute(seats[0], on=not has("unmute|off .*mute|mute off"))
    span = _SPAN.search(" ".join(words))
    # Beside a move, news of a trip is small talk.
    is_asked = has("pause|vacation|deadlines?|clock|(put|mark|set) me") or not beside_move
    if span and is_asked and has(f"{_AWAY}|away|pause|break|off(line)?|leave|travell?ing"):
        count = int(span[1]) if re.fullmatch("[0-9]{1,3}", span[1]) else 0
        count = count or (english.NUMBERS | {"a": 1, "next": 1}).get(span[1], 0)
        return Vacation(count * _DAYS[span[2]]) if count else None
    is_about_time = has("time ?zone|deadlines|times|local time")
    for place in re.finditer(r"(?=\b(\w+(?:[ /][A-Z]\w+)?)( time\b)?)", line[:200]):
        with suppress(Refusal):
            if place[2] or (is_about_time and place[1][0].isupper()):
                return SetZone(zone_of_place(place[1], "time_zone"))
    return None


def in_words(match: Match, setting: SeatAction) -> str:
    match setting:
        case Mute(seat, on):
            return f"{'Mute' if on else 'Unmute'} {match.references[seat]}"
        case Vacation(days):
            return f"Vacation for {counted(days, 'day')}, from now"
        case SetZone(place):
            return f"Time zone: {place}"
    return "Stop asking me ahead"


def as_stored(proposal: Proposal) -> tuple[str, str, str]:
    if isinstance(proposal, AnswerAhead):
        return proposal.question, proposal.choice, proposal.label
    return "", proposal.action, json.dumps(astuple(proposal))


def recall(question: str, action: str, arguments: str) -> SeatAction | None:
    """The setting that a receipt asked about, unless it asked about an order."""
    kinds = {each.action: each for each in (Mute, Vacation, SetZone, AskAhead)}
    return None if question else kinds[action](*json.loads(arguments))


def perform(actor: Actor, command: SeatAction) -> Confirmation:
    match = actor.match
    if isinstance(command, Mute):
        (actions.mute if command.on else actions.unmute)(actor, command.seat)
        name = match.references[command.seat]
        if command.on:
            return Confirmation("Player muted", f"You won't see what {name} says in this match.")
        return Confirmation("Player unmuted", f"You will see what {name} says again.")
    if isinstance(command, AskAhead):
        actions.switch_ahead(actor, command.on)
        if command.on:
            return Confirmation("Questions turned on", "You will be asked questions ahead again.")
        said = "You will be asked no more questions ahead, until you reply “ask me ahead”."
        return Confirmation("Questions turned off", f"{said} The orders that you gave still stand.")
    if isinstance(command, Say) and match.over:
        return actions.say_after_the_end(actor, command.text)
    if isinstance(command, Say) and _may_give_bid_away(match, actor.seat, command.text):
        detail = "It has an amount in it, and your bid is secret. To bluff, say it on the page."
        raise Refusal("invalid", detail)
    if isinstance(command, Say) and _names_secret_choice(match, actor.seat, command.text):
        detail = "It names a choice, and yours is secret. To bluff, say it on the page."
        raise Refusal("invalid", detail)
    done: Confirmation = actions.NAMED[command.action](actor, *astuple(command))
    return done


def _may_give_bid_away(match: Match, number: int, text: str) -> bool:
    prompt = match.prompt(number)
    sealed = prompt.choices if prompt and prompt.sealed else ()
    ordered = [Choice(each.choice, each.label) for each in match.seats[number].orders.given]
    words = spelling(re.sub(r"\?|\b[a-z]+ of (?:you|us)\b", "", text))
    has_amount = any(run[0].isdigit() or run in _AMOUNTS for run in runs_of(words))
    return has_amount and any(map(is_sum, (*sealed, *ordered)))


def _names_secret_choice(match: Match, number: int, text: str) -> bool:
    """Any choice of a sealed question counts, or what is passed on would tell which was made."""
    prompt = match.prompt(number)
    sealed = [prompt] if prompt and prompt.sealed else []
    runs = set(runs_of(sentence(respelt(text, sealed, "")).words)) - english.NO - english.YES
    named = (each for one in sealed for each in vocabularies(one) if not is_sum(each.choice))
    ordered = {sentence(each.choice).words for each in match.seats[number].orders.given}
    return bool(runs & ordered) or any(not runs.isdisjoint(each.names) for each in named)


def set_zone(host: Host, address: str, command: SetZone) -> Confirmation:
    zone, now = zone_of_place(command.place, "time_zone"), host.people.get(address)
    mail_settings.save(host, address, replace(mail_settings.preferences_of(now), time_zone=zone))
    return Confirmation("Time zone set", f"Your deadlines are now shown in the time of {zone}.")


def answer(actor: Actor, request: Request) -> tuple[str, list[str]]:
    """A headline and lines."""
    match, number = actor.match, actor.seat
    if request is Request.ORDERS:
        orders = [each for each in book.listed(match, number) if each.choice is None]
        if not orders:
            return "Your orders", ["You have no orders. You will be asked each question."]
        titles = [f"* {each.title}{' (standing)' * each.standing}" for each in orders]
        how = f"To stop one, reply as in “{orders[0].title}: stop”. To change one, answer it again."
        return "Your orders", ["You have these orders:", *titles, how]
    if request is Request.REPORT:
        return "Reporting table talk", ["To report a line of table talk, pick it on this page:"]
    if request is Request.SETTINGS:
        return "Your settings", ["Change your mail or your address, or unsubscribe, here:"]
    return "Changing a move", [_how_to_undo(match, number)]


def _how_to_undo(match: Match, number: int) -> str:
    question = None if match.record.closed else match.record.questions.get(number)
    if question and question.sealed and question.answer:
        return "Your answer is sealed. Until all have answered, reply with another to replace it."
    if question and not question.answer:
        return "You have not answered this question yet. Earlier moves are final."
    return "A move is final once it is played. An order can be changed or stopped until then."
