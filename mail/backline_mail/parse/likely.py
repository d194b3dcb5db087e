"""Mending slips, and guessing at an unclear line. A guess is asked about, and never played."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from backline_games.game import Choice, Prompt
from backline_mail.parse import english
from backline_mail.parse.english import Phrase
from backline_mail.parse.spelling import MAX_WORDS, runs_of, sentence
from backline_mail.parse.vocabulary import NAMING, Role, Vocabulary, is_sum, vocabularies

_TURNING = re.compile(r"(?i),? so |\bfrom \S+ to |\b(?:I meant?|should be|make (?:it|that)) ")
_REJECTED = re.compile(r"(?i) (?:instead of|rather than) (?=\S+$)")
_WEIGHTS = {Role.NAME: 4, Role.PART: 4, Role.OWN: 3, Role.DETAIL: 1, Role.PROPER: 1}


def likely_choices(line: str, prompt: Prompt) -> list[Choice]:
    """The choices that the line says most about, leaving out what it denies."""
    known, (*reasons, conclusion) = vocabularies(prompt), _TURNING.split(line)
    if reasons and (concluded := likely_choices(conclusion, prompt)):
        return concluded
    clauses = list(_clauses(_REJECTED.sub(" not ", line)))
    affirmed = [_corrected(_until_denial(clause, known), known) for clause in clauses]
    scores = [_score(affirmed, each) for each in known]
    best = max(scores, default=0)
    leaders = [each for each, score in zip(known, scores, strict=True) if score == best]
    runs = {run for clause in affirmed for run in runs_of(clause)}
    if best and any(each.roles.get(run) in NAMING for each in leaders for run in runs):
        return [each.choice for each in leaders]
    words = {word for clause in clauses for word in clause}
    if not (words.isdisjoint(english.DENIALS) and runs.isdisjoint(english.RELUCTANCE)):
        return [each.choice for each in known if each.refuses]
    agreed = [each.choice for each in known if each.roles.get(("yes",)) is Role.NAME]
    if agreed and not runs.isdisjoint(english.YES | {(word,) for word in english.AGREEING}):
        return agreed
    if places := [n for word, n in english.ORDINALS.items() if word in words or line == str(n)]:
        return [choice for place in places for choice in prompt.choices[place - 1 : place]]
    if amounts := [each.choice for each in leaders if is_sum(each.choice)]:
        if not runs.isdisjoint(english.MOST):
            return amounts[-1:]
        if not runs.isdisjoint(english.LEAST):
            return amounts[:1]
    has_number = any(word.isdigit() and len(word) > 2 for word in words)
    return [leaders[0].choice] if len(leaders) == 1 < len(known) and not has_number else []


def respelt(line: str, prompts: Sequence[Prompt], people: str) -> str:
    """With each word put right that is one slip from a single name, and is nothing else."""
    known = [each for prompt in prompts for each in vocabularies(prompt)]
    names = {name[0] for each in known for name in each.names if len(name) == 1}
    names |= {e.lower() for each in prompts for e in re.findall("(?<= )[A-Z][a-z]+", each.question)}
    others = english.DOUBTS | english.GRAMMAR | english.SMALL_TALK | {*sentence(people).words}

    def mended(found: re.Match[str]) -> str:
        word = found[0].lower()
        is_word = word in others or any((word,) in each.roles for each in known)
        near = [] if is_word else [name for name in names if _is_slip(word, name)]
        return near[0] if len(near) == 1 else found[0]

    return re.sub(r"\b[A-Za-z]{4,}\b(?!['’])", mended, line)


def _is_slip(word: str, name: str) -> bool:
    """A letter added, dropped or changed, or two swapped. "Still" is too unlike "Skill"."""
    same = max(n for n in range(len(name) + 1) if word.startswith(name[:n]))
    a, b = word[same:], name[same:]
    is_swap = sorted(a) == sorted(b) and (a[2:] == b[2:] or same > 4)
    is_one = is_swap or a[1:] in (b, b[1:]) or a == b[1:]
    return is_one and 1 < same < len(name) > 4 and (len(word) > 4 or not a)


def _clauses(line: str) -> Iterator[Phrase]:
    typed = sentence(line.replace("?", ",").replace("~", ""))
    breaks = sorted(each for each in typed.breaks | {MAX_WORDS} if each <= MAX_WORDS)
    return filter(None, (typed.words[a:b] for a, b in pairwise(breaks)))


def _until_denial(clause: Phrase, known: tuple[Vocabulary, ...]) -> Phrase:
    for index, word in enumerate(clause):
        if word in english.DENIALS:
            rest = [clause[index:end] for end in range(index + 2, len(clause) + 1)]
            if not any(run in each.roles for each in known for run in rest):
                return clause[:index]
    return clause


def _corrected(clause: Phrase, known: tuple[Vocabulary, ...]) -> Phrase:
    """With slips of the finger, initials and sums in thousands written out."""
    names = {name for each in known for name in each.names}
    single = sorted(name[0] for name in names - english.NO - english.YES if len(name) == 1)
    initials = {"".join(word[0] for word in name): name for name in sorted(names) if len(name) > 1}
    mended: list[str] = []
    for word in clause:
        thousands = f"{english.NUMBERS.get(word, word)}000"
        if any((word,) in each.roles for each in known):
            mended.append(word)
        elif thousands in single:
            mended.append(thousands)
        elif not word.isalpha() or word in english.GRAMMAR | english.DOUBTS | english.COMMON:
            mended.append(word)
        elif name := initials.get(word) or initials.get(word.removesuffix("c")):
            mended += name
        else:
            alike = [name for name in single if name[0] == word[0]]
            longer = [name for name in alike if len(word) > 2 and name.startswith(word)]
            mended += (longer or get_close_matches(word, alike, 1, 0.75) or [word])[:1]
    return tuple(mended)


def _score(clauses: list[Phrase], vocabulary: Vocabulary) -> float:
    """Each word counts once, by the best phrase that it is in. A whole name breaks a tie."""
    weights: dict[str, int] = {}
    has_name = False
    for run in (run for clause in clauses for run in runs_of(clause)):
        if (role := vocabulary.roles.get(run)) and role in _WEIGHTS:
            has_name = has_name or role is Role.NAME
            for word in run:
                if (word,) not in english.LINKS:
                    weights[word] = max(weights.get(word, 0), _WEIGHTS[role])
    return sum(weights.values()) + has_name / 2
