"""For each choice of a question, the phrases that a line about it may hold, and their roles."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

from backline_games.game import Choice, Prompt
from backline_mail.parse import english
from backline_mail.parse.english import Phrase
from backline_mail.parse.spelling import runs_of, sentence


class Role(Enum):
    NAME = auto()
    """All of an id, label or alias."""
    PART = auto()
    """A part of a name that is enough to identify the choice."""
    OWN = auto()
    """A word of a name that is not enough to identify the choice, such as "bid"."""
    DETAIL = auto()
    """From the rest of the label, the details or the question."""
    PROPER = auto()
    """A person or thing that the question or label mentions."""
    RIVAL = auto()
    """A person or thing that is mentioned only beside the question."""
    COURTESY = auto()
    EXCLAMATION = auto()
    SUBJECT = auto()
    PROGRESSIVE = auto()
    VERB = auto()
    GOING = auto()
    BETWEEN = auto()
    LINK = auto()
    OPPOSING = auto()
    OBJECT = auto()


NAMING = (Role.NAME, Role.PART)

EVERYDAY: Mapping[Phrase, Role] = {
    phrase: role
    for role, group in (
        (Role.EXCLAMATION, english.EXCLAMATIONS),
        (Role.COURTESY, english.COURTESIES | english.YES),
        (Role.DETAIL, english.NOUNS),
        (Role.OBJECT, english.OBJECTS),
        (Role.OPPOSING, english.OPPOSING),
        (Role.LINK, english.LINKS),
        (Role.BETWEEN, english.BETWEEN),
        (Role.PROGRESSIVE, english.PROGRESSIVE),
        (Role.SUBJECT, english.SUBJECTS),
        (Role.VERB, english.VERBS | english.GAINING),
        (Role.GOING, english.GOING),
    )
    for phrase in group
}
_NEVER_SPARE = english.DOUBTS | english.GRAMMAR
_UNTELLING = (
    _NEVER_SPARE
    | english.COMMON
    | {phrase[0] for phrase in EVERYDAY if len(phrase) == 1}
    | set(english.SYNONYMS)
)
_WORTH = re.compile(r"\((\w+) ([0-9]{1,2})\)")
_LABEL_HEAD = re.compile(r"(.*?)(?:[:(]|[.,] |$)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Vocabulary:
    choice: Choice
    roles: Mapping[Phrase, Role]
    longest: int
    gives_up: bool

    @cached_property
    def names(self) -> tuple[Phrase, ...]:
        return tuple(phrase for phrase, role in self.roles.items() if role in NAMING)

    @property
    def refuses(self) -> bool:
        """Whether "No thanks" is a name for the choice, or it is a sum of nothing."""
        return self.roles.get(("no", "thanks")) is Role.NAME or self.choice.id.endswith("-0")


@lru_cache(maxsize=64)
def _vocabularies(prompt: Prompt) -> tuple[Vocabulary, ...]:
    # "The album" doesn't name The Plaid Album where other cards are albums, nor "5" the fifth card
    # where another is worth 5.
    describing = frozenset(
        word
        for choice in prompt.choices
        for word in _words(_split_label(choice)[1])
        if word not in _words(" ".join((choice.id, *choice.aliases)))
        and not (word.isdigit() and len(word) > 2)
    )
    names = [_superlatives(c, prompt) | _names(c, prompt, describing) for c in prompt.choices]
    taken = frozenset(
        phrase
        for own in names
        for phrase, role in own.items()
        if role in NAMING or phrase[0] in english.SYNONYMS
    )
    around = _question_phrases(prompt)
    found = []
    for choice, own in zip(prompt.choices, names, strict=True):
        spare = {**around, **EVERYDAY, **_verbs(choice, prompt), **_details(choice, prompt)}
        gives_up = _gives_up(choice, prompt)
        # A sum is lost whether its Rockstar stays or goes, so "use" and "lose" tell nothing.
        if gives_up and not is_sum(choice):
            spare = {each: role for each, role in spare.items() if each not in english.FAVOURING}
            spare |= dict.fromkeys(english.REMOVING | _losers(prompt), Role.VERB)
        roles = {each: role for each, role in spare.items() if each not in taken} | own
        found.append(Vocabulary(choice, roles, max(map(len, roles)), gives_up))
    return tuple(found)


def vocabularies(prompt: Prompt) -> tuple[Vocabulary, ...]:
    """One for each choice. A phrase that names one choice can't be filler in another's."""
    try:
        return _vocabularies(prompt)
    except TypeError:
        # A plug-in's details need not be hashable.
        return _vocabularies.__wrapped__(prompt)


def is_sum(choice: Choice) -> bool:
    return re.search(r"-(0|[0-9]{3,})$", choice.id) is not None


def _names(choice: Choice, prompt: Prompt, describing: frozenset[str]) -> dict[Phrase, Role]:
    head = _split_label(choice)[0]
    whole = [_words(e.replace("?", m)) for e in (choice.id, *choice.aliases) for m in ("?", "")]
    roles: dict[Phrase, Role] = {}
    for name in (*whole, _words(head)):
        # "Power Up" is no part of "No Power Up" to go by.
        if not english.DENIALS.isdisjoint(name[:1]):
            continue
        for run in runs_of(name):
            telling = [word for word in run if word not in _UNTELLING]
            if len(run) == 1 and run[0] in describing:
                continue
            if telling and run[0] not in _NEVER_SPARE and (run[-1],) not in english.LINKS:
                if (run[0],) not in english.LINKS:
                    roles[run] = Role.PART
            elif _is_own(run) and not any((word,) in whole for word in run[:-1]):
                roles[run] = Role.OWN
    if not any(_split_label(other)[0] == head for other in prompt.choices if other is not choice):
        whole.append(_words(head))
    for name in (*whole, _words(choice.label)):
        roles[name] = Role.NAME
    if worth := _WORTH.search(choice.label):
        kind, points = worth[1].lower(), worth[2]
        roles |= {(points, *unit, kind): Role.PART for unit in english.phrases(", point, pt")}
    return _with_variants(roles)


def _with_variants(roles: dict[Phrase, Role]) -> dict[Phrase, Role]:
    # People close gaps, as in "Capetown".
    for name, kind in [each for each in roles.items() if 1 < len(each[0]) < 4]:
        if (joined := "".join(name[-2:])).isalpha():
            roles.setdefault((*name[:-2], joined), kind)
    for word, others in english.SYNONYMS.items():
        if role := roles.get((word,)):
            roles |= {other: role for other in others if roles.get(other) is not Role.NAME}
    roles.pop((), None)
    return roles


def _is_own(run: Phrase) -> bool:
    if len(run) == 1:
        return run not in EVERYDAY and run[0] not in _NEVER_SPARE
    has_own_word = any((word,) not in EVERYDAY for word in run)
    return has_own_word and english.DOUBTS.isdisjoint(run) and run[-1:] not in english.LINKS


def _superlatives(choice: Choice, prompt: Prompt) -> dict[Phrase, Role]:
    """ "Smallest" and "biggest" are true of the first and last of the sums with one verb."""
    verb = choice.id.rpartition("-")[0]
    sums = [each for each in prompt.choices if re.fullmatch(rf"{verb}-[0-9]{{3,}}", each.id)]
    least = english.LEAST if sums and choice is sums[0] else ()
    most = english.MOST if sums and choice is sums[-1] else ()
    envelopes = [(*each, "envelope") for each in (*least, *most)]
    return dict.fromkeys((*least, *most), Role.DETAIL) | dict.fromkeys(envelopes, Role.PART)


def _verbs(choice: Choice, prompt: Prompt) -> dict[Phrase, Role]:
    if is_sum(choice):
        losing = english.phrases("lose, give up") if " or " in prompt.question else frozenset()
        return dict.fromkeys(english.PAYING | english.LAYING | losing, Role.VERB)
    return dict.fromkeys(english.LAYING if "put down" in prompt.question else (), Role.VERB)


def _losers(prompt: Prompt) -> set[Phrase]:
    """ "Dev loses" and "Dev's", where the question is what Dev loses."""
    found = re.search(r"\bdoes (.+) lose\?", prompt.question)
    return {_words(f"{found[1]}{ending}") for ending in (" loses", "s")} if found else set()


def _details(choice: Choice, prompt: Prompt) -> dict[Phrase, Role]:
    """What is true of a choice, but doesn't name it or, as "linked to New York" does, another."""
    others = "|".join(re.escape(_split_label(each)[0]) for each in prompt.choices)
    tail = re.sub(rf"\b({others})\b", ",", _split_label(choice)[1])
    roles = _mentions(tail, Role.PROPER)
    for run in runs_of(_words(tail)):
        if len(run) > 1 and run[:1] not in EVERYDAY and _NEVER_SPARE.isdisjoint(run):
            roles[run] = roles.get(run[:1], Role.DETAIL)
    if worth := _WORTH.search(choice.label):
        roles |= {(worth[2], unit): Role.DETAIL for unit in ("point", "points", "pts", "pointer")}
        roles[_words(worth[0])] = Role.DETAIL
    for text in _texts(choice.details):
        roles |= {(word,): Role.DETAIL for word in _words(text) if word not in _NEVER_SPARE}
    return {phrase: role for phrase, role in roles.items() if phrase not in EVERYDAY}


def _question_phrases(prompt: Prompt) -> dict[Phrase, Role]:
    """What the question itself says, which a reply may repeat."""
    *before, asked = re.split(r"(?<=[a-z0-9)]{2}\.) ", prompt.question.partition("?")[0])
    beside = " ".join([*before, prompt.question.partition("?")[2]])
    mentioned = _mentions(beside, Role.RIVAL).items()
    roles: dict[Phrase, Role] = {each: role for each, role in mentioned if role is Role.RIVAL}
    roles |= _mentions(f"{asked} {prompt.topic}", Role.PROPER)
    roles |= {(word,): Role.DETAIL for word in _words(prompt.kind) if word not in _NEVER_SPARE}
    for first, second in pairwise(_words(asked)):
        if roles.get((first,)) and roles.get((second,)):
            roles[(first + second,)] = Role.DETAIL
    if found := re.search(r"\bfrom ([A-Z][^,?]*)", asked):
        roles[_words(found[0])] = Role.DETAIL
    return roles


def _mentions(text: str, proper: Role) -> dict[Phrase, Role]:
    roles: dict[Phrase, Role] = {}
    for written in text.split():
        for word in _words(written):
            if word not in _NEVER_SPARE and not word.isdigit():
                is_proper = written.lstrip("(")[:1].isupper()
                roles[(word,)] = proper if is_proper else Role.DETAIL
                if is_proper:
                    roles[(f"{word}s",)] = proper
    return roles


def _gives_up(choice: Choice, prompt: Prompt) -> bool:
    verbs = (*_words(choice.label)[:1], *_words(prompt.question.partition("?")[0])[-1:])
    return not english.LOSING.isdisjoint(verbs[:1] if " or " in prompt.question else verbs)


def _split_label(choice: Choice) -> tuple[str, str]:
    """Its name, and the explanation after that."""
    found = _LABEL_HEAD.match(choice.label)
    return (found[1], found[2]) if found else (choice.label, "")


def _texts(details: object) -> Iterator[str]:
    if isinstance(details, str):
        yield details
    elif is_dataclass(details):
        for field in fields(details):
            yield from _texts(getattr(details, field.name))


def _words(text: str) -> Phrase:
    return sentence(text).words
