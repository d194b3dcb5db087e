"""Which choices a line fits. It fits one only if every word of it is accounted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from backline_games.game import Choice, Prompt
from backline_mail.parse import english
from backline_mail.parse.english import Phrase
from backline_mail.parse.spelling import MAX_WORDS, UNFINISHED, runs_of, sentence, spelling
from backline_mail.parse.vocabulary import EVERYDAY, NAMING, Role, Vocabulary, is_sum, vocabularies

_PROPER_NAME = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)+")
_OBJECT = re.compile(r" (?:in|to|with) ([A-Z][^,:(]*)")
_OWN = (*NAMING, Role.OWN)
_DESCRIBING = {Role.DETAIL, Role.PROPER}
_POLITE = (Role.COURTESY, Role.EXCLAMATION)
_POLITE_PHRASES = {phrase for phrase, role in EVERYDAY.items() if role in _POLITE}
_POLITE_LENGTHS = range(max(map(len, _POLITE_PHRASES)), 0, -1)
_ACTING = (*NAMING, Role.VERB, Role.GOING)
_BEFORE_VERB = (*NAMING, Role.DETAIL)
_BEFORE = {
    Role.PROPER: (*_OWN, Role.GOING, Role.LINK, Role.OPPOSING, Role.PROPER, Role.DETAIL),
    Role.RIVAL: (Role.OPPOSING, Role.RIVAL),
}


@dataclass(frozen=True)
class Piece:
    phrase: Phrase
    role: Role
    opens_clause: bool
    closes_clause: bool


def named_exactly(line: str, prompt: Prompt) -> list[Choice]:
    """The choices whose id, label or alias is the whole line. An id is never ambiguous."""
    if by_id := [c for c in prompt.choices if line.lower() in (c.id, f"[{c.id}]")]:
        return by_id
    if UNFINISHED.search(line) or not (words := spelling(line)):
        return []
    return [
        choice
        for choice in prompt.choices
        if words in _spellings(choice.id, choice.label, *choice.aliases)
    ]


def fitting_choices(line: str, prompt: Prompt) -> list[Choice]:
    """The choices that a line fits. Exactly one is a move; several mean that it is incomplete."""
    if exact := named_exactly(line, prompt):
        return exact
    if UNFINISHED.search(line) or line.endswith(("..", "…")) or len(spelling(line)) > MAX_WORDS:
        return []
    line, known = _with_initials_in_full(line, prompt), vocabularies(prompt)
    readings = [
        (each.choice, {piece.role for piece in pieces})
        for each in known
        if not is_ironic(sentence(line).words, each.choice)
        and not _may_be_signed(sentence(line).clauses, each)
        and (pieces := _split_into_phrases(line, each))
        and _is_plain_order(pieces, each.choice)
        and not _is_reaction(pieces)
    ]
    named = [(choice, roles) for choice, roles in readings if not roles.isdisjoint(NAMING)]
    # A choice that the line only describes is still a rival reading; one that shares a verb is not.
    described = any(roles.isdisjoint(_OWN) and roles & _DESCRIBING for _, roles in readings)
    # Like "York" alone, "York, please" means York and not New York.
    in_full = [choice for choice, roles in named if Role.PART not in roles]
    if len(in_full) == 1 and not described:
        return in_full
    return [choice for choice, _ in readings] if named else []


def object_of(choice: Choice) -> str | None:
    """The second part of a choice that has two, such as a card "with Duke"."""
    found = _OBJECT.search(choice.label)
    return found[1] if found else None


def names_only_its_object(line: str, choice: Choice, prompt: Prompt) -> bool:
    """ "Tokyo" fits "Bad Press in Tokyo", but may as well be meant for the next question."""
    if not (target := object_of(choice)):
        return False
    roles = vocabularies(prompt)[prompt.choices.index(choice)].roles
    named = {run: roles[run] for run in runs_of(sentence(line).words) if roles.get(run) in NAMING}
    within = set(runs_of(sentence(target).words))
    return Role.NAME not in named.values() and named.keys() <= within


def is_courtesy(line: str) -> bool:
    """Whether a line is only thanks, good wishes and the like."""
    return len(line) < 100 and not bare_words(line)


def bare_words(line: str) -> Phrase:
    """A line's words, without the courtesies at either end."""
    words = sentence(line).words
    while edge := next((n for n in _POLITE_LENGTHS if words[:n] in _POLITE_PHRASES), 0):
        words = words[edge:]
    while edge := next((n for n in _POLITE_LENGTHS if words[-n:] in _POLITE_PHRASES), 0):
        words = words[:-edge]
    return words


@lru_cache(maxsize=1024)
def _spellings(*names: str) -> frozenset[Phrase]:
    """Cached, as each line of a reply is compared with every choice."""
    return frozenset(spelling(form) for name in names for form in (name, name.rstrip("?")))


def is_ironic(words: Phrase, choice: Choice) -> bool:
    """ "Yeah, right" and "I'd love to, alas" say the opposite of their words."""
    regrets = choice.id == "accept" and not english.REGRETS.isdisjoint(words)
    return regrets or not english.SARCASM.isdisjoint(pairwise(words))


def _may_be_signed(clauses: list[Phrase], vocabulary: Vocabulary) -> bool:
    """ "Thanks, Tom" may be from a Tom, and not about Tom Thomson."""
    wish, name = [(), (), *clauses][-2:]
    is_part = vocabulary.roles.get(name) is Role.PART and len(name) == 1 and name[0].isalpha()
    return is_part and (wish in english.WISHES or wish[:1] == ("thanks",))


def _is_reaction(pieces: Sequence[Piece]) -> bool:
    """ "$8,000, ouch" bids nothing."""
    reacts = [piece for piece in pieces if piece.phrase in english.REACTIONS]
    acts = (*_OWN, Role.VERB, Role.SUBJECT)
    telling = [piece for piece in pieces if piece.role in acts and piece not in reacts]
    return bool(reacts) and all(piece.phrase[0].isdigit() for piece in telling)


def _with_initials_in_full(line: str, prompt: Prompt) -> str:
    """ "LA" is Los Angeles, if it is in capitals and no other name has those initials."""
    names = {name for each in prompt.choices for name in _PROPER_NAME.findall(each.label)}
    for word in re.findall(r"\b[A-Z]{2,3}\b", line):
        same = [each for each in names if re.sub("[^A-Z]", "", each) in (word, word.rstrip("C"))]
        is_word = (word.lower(),) in EVERYDAY or word.lower() in english.DOUBTS | english.GRAMMAR
        line = re.sub(rf"\b{word}\b", same[0], line) if len(same) == 1 and not is_word else line
    return line


def _split_into_phrases(line: str, vocabulary: Vocabulary) -> list[Piece]:
    """The line as known phrases, the longest first. Empty if a word is left over."""
    pieces: list[Piece] = []
    typed, start = sentence(line), 0
    while start < len(typed.words):
        for end in range(min(start + vocabulary.longest, len(typed.words)), start, -1):
            phrase = typed.words[start:end]
            if role := vocabulary.roles.get(phrase):
                piece = Piece(phrase, role, start in typed.breaks, end in typed.breaks)
                spans_clauses = not typed.breaks.isdisjoint(range(start + 1, end))
                if _may_stand(piece, pieces, spans_clauses):
                    break
        else:
            return []
        pieces.append(piece)
        start = end
    return pieces


def _may_stand(piece: Piece, earlier: Sequence[Piece], spans_clauses: bool) -> bool:
    if piece.phrase in english.NO:
        is_first = all(each.phrase == ("sorry",) for each in earlier)
        ends = piece.closes_clause or piece.phrase[0] in ("nah", "nope")
        return is_first and piece.opens_clause and ends
    if piece.role is Role.EXCLAMATION:
        return piece.closes_clause and (piece.opens_clause or len(piece.phrase) > 1)
    # "No, bid" is not "no bid".
    is_refusal = piece.phrase[0] in english.DENIALS and piece.phrase[1:2] != ("thanks",)
    return not spans_clauses or (piece.role not in _POLITE and not is_refusal)


def _is_plain_order(pieces: Sequence[Piece], choice: Choice) -> bool:
    """Whether known words also stand in an order that says "I choose this"."""
    naming = [index for index, piece in enumerate(pieces) if piece.role in NAMING]
    first, last = (naming[0], naming[-1]) if naming else (len(pieces), -1)
    for index, piece in enumerate(pieces):
        before = None if piece.opens_clause else pieces[index - 1]
        if before and _changes_sense(before, piece, choice):
            return False
        match piece.role:
            case Role.LINK:
                holds = index < len(pieces) - 1
            case Role.OPPOSING:
                # "Against Skill" names the other player's card.
                holds = index < len(pieces) - 1 and index + 1 != first
            case Role.RIVAL if before and before.phrase[0].startswith("match"):
                holds = True
            case Role.COURTESY:
                holds = piece.phrase not in english.AFTERTHOUGHTS or not first < index < last
                holds = holds and not (piece.phrase in english.HESITATIONS and index > first)
            case Role.GOING:
                holds = index < first or piece.phrase in english.STARTING
            case Role.BETWEEN:
                holds = before is not None and before.role in _BEFORE_VERB and index < last
            case Role.OBJECT:
                holds = before is not None
            case Role.PROPER | Role.RIVAL:
                holds = before is not None and before.role in _BEFORE[piece.role]
            case _:
                holds = piece.role is not Role.PROGRESSIVE or not piece.closes_clause
        if not holds:
            return False
    return True


def _changes_sense(before: Piece, piece: Piece, choice: Choice) -> bool:
    """Whether two neighbours say something else together than each does alone."""
    word = piece.phrase[0]
    if before.phrase in english.WISHES:
        # "Good luck in Oslo", "Sorry Duke".
        return piece.role in (*NAMING, Role.LINK, Role.OPPOSING)
    if piece.role in _ACTING and not english.DENIALS.isdisjoint(before.phrase):
        # "I won't bid nothing", "I can't choose".
        return before.phrase not in english.NO and before.phrase[-1] not in ("thanks", "you")
    if before.phrase[-1] == "be":
        return word in ("in", "at", "on")
    if word == "of":
        return before.role not in (*_OWN, Role.DETAIL)
    if before.role is Role.PROGRESSIVE:
        return not word.endswith("ing") and word != "just"
    if before.phrase in english.NEEDING_A_PERSON and before.role in _OWN and is_sum(choice):
        is_person = piece.role is Role.PROPER or word in ("him", "her", "them", "for", "with")
        return not is_person and piece.role is not Role.COURTESY
    if before.phrase[-1].isdigit() and word in ("card", "cards"):
        return True
    if word.isdigit() and len(word) < 3 and piece.role is Role.PART:
        # "Album 3" is a card's worth, and not its place in the list.
        return before.role in (Role.DETAIL, Role.PROPER) and before.phrase not in english.NOUNS
    # "Up to 5000" is a limit, and "+ 1000" a raise.
    return (before.phrase, word) == (("up",), "to") or (before.phrase == ("+",) and word.isdigit())
