"""Whole clauses that may stand beside a move: small talk, and reasons that agree with it."""

import re
from collections.abc import Sequence

from backline_mail.parse import english
from backline_mail.parse.english import Phrase
from backline_mail.parse.spelling import Sentence, sentence
from backline_mail.parse.vocabulary import EVERYDAY, NAMING, Role, Vocabulary

# Each line is a pattern for a clause, as `spelling` leaves it. "@" is a name that is no choice's.
_IT = "(@|him|her|it|them|this one|that one)"
_VERY = "((so|very|really|just|way|far|a bit|a little|pretty) )?"
_PLAYER = "(singer|vocalist|guitarist|bassist|drummer|keyboardist|(bass|keyboard|guitar) player)"
_IT_IS = f"(@|hes|shes|its|thats|theyre|(@|he|she|it|that|this one|(that|this|the) {_PLAYER}) is)"
_DAY = "(weekend|week|day|evening|night|(mon|tues|wednes|thurs|fri|satur|sun)day)"
_PLACE = "(work|lunch|bed|school|the (pub|gym|shops|train|bus|beach|airport)|a meeting)"
_ALL = "( (@|all|everyone|everybody|folks|guys|there|to you|to all|to you all|to everyone))?"
_NEUTRAL = f"""
    (hi|hello|hey|hiya|dear|(good )?(morning|afternoon|evening)){_ALL}
    (thanks|thank you|cheers|regards|sorry|good luck|best of luck|have fun|enjoy){_ALL}
    (bring it on|watch out|look out|take that|prepare yourself|well played|nice try|game on){_ALL}
    (nothing personal|no hard feelings|no offence|no offense|beat that){_ALL}
    (good|great|nice|fun|what a) (game|match|idea|round|fight)( so far)?{_ALL}
    (sorry|apologies) (for|about) (the|my|being) (delay|wait|slow|late|(late|slow) (reply|response))
    (thanks|thank you) for (organi[sz]ing|hosting|waiting|setting (this|it) up)( this)?{_ALL}
    (thanks|thank you) for (the (invite|invitation|reminder|nudge|game)|thinking of me){_ALL}
    (i )?hope (youre( all)?|you are( all)?|all is|everyones|everyone is)( doing)? well
    (have a (good|great|nice|lovely)|enjoy (the|your)|happy) ({_DAY}|game|one){_ALL}
    (see you|speak|talk)( all)? (soon|(on |at the )?{_DAY}){_ALL}
    (im )?(really |so )?(looking forward to (it|this|playing|the game)|cant wait to (play|start))
    (this|that|it) (should|will) be (fun|good|great|interesting)
    (im |i was |was |ive been |been )?(just )?(at|on|in|off to|(got )?back from) {_PLACE}( all day)?
    (this is|that was|thats) {_VERY}(fun|exciting|tense|close|tough|hard|tricky)
    youll need it
    (im )?(loving|enjoying|love) (this|it|this game|the game)( so far)?
    may the best (band|player|manager|one) win
    (thats |this is |what )?(an? )?(tough|hard|tricky|easy) (one|call|choice|decision)
    (here goes nothing|lets see (how (it|this) goes|what happens)|(im )?feeling lucky)
"""
_EAGER = f"""
    ({_IT_IS}|@ will be|(he|she|it) will be) (all )?(mine|ours)
    {_IT_IS} {_VERY}(worth (it|every penny|every cent)|a (bargain|steal|star|legend))
    worth (it|every penny|every cent|a try|a go|a punt)
    (i|we) (really )?(need|want|love|like|must have) ({_IT}|(a|that|this|the) {_PLAYER})
    (im|were) (coming for (you( @)?|@)|keeping {_IT}|not letting {_IT} go)
    hands off( {_IT})?
    (thats my final (offer|bid)|not a (penny|cent|dollar) more|go big or go home)
"""
_RELUCTANT = f"""
    ({_IT_IS} )?{_VERY}too (rich|much|expensive|steep|pricey|high|dear)( for (me|us|my blood))?
    ({_IT_IS} )?not worth (it|that|the money)
    not at that price
    (@|you) can (have|keep) {_IT}( @)?
    let @ (have|keep) {_IT}
    ({_IT_IS} )?(all )?yours( @)?
    enjoy (him|her|it)( @)?
    (im|were|i am) (broke|skint|out of (cash|money))
    (i )?cant afford (that|{_IT})
    (im |ill )?(saving|save|keeping|keep) my (money|cash|envelopes)( for later)?
    (im |ill )?(saving|save) (it|them|mine)( for later)?
    (i )?dont (need|want) (him|her|(a|another) {_PLAYER})
    (im )?{_VERY}(too )?(busy|swamped)( (at the moment|right now|just now|this (week|month)))?
    (ive got )?(too much|a lot) on
    (maybe|perhaps) (next|another) time
    (have fun|enjoy|play) without me
"""
_JOINING = ("because", "cos", "so", "and", "but")
_CAPITALISED = re.compile(r"\b[A-Z][\w'’]*")
_NOT_NAMES = (
    english.DOUBTS
    | english.GRAMMAR
    | english.COMMON
    | {word for phrase in EVERYDAY for word in phrase}
    | set(re.findall("[a-z]+", _NEUTRAL + _EAGER + _RELUCTANT))
)


def _any_of(*tables: str) -> re.Pattern[str]:
    return re.compile("|".join(filter(None, map(str.strip, "".join(tables).split("\n")))))


_BESIDE_ANY = _any_of(_NEUTRAL)
_BESIDE_TAKING = _any_of(_NEUTRAL, _EAGER)
_BESIDE_REFUSING = _any_of(_NEUTRAL, _RELUCTANT)


def names_in(line: str, known: Sequence[Vocabulary]) -> frozenset[str]:
    """The words of a line that can only be somebody's or something's name, and no choice's."""
    words = {word for each in _CAPITALISED.findall(line) for word in sentence(each).words}

    def has_role(word: str, *roles: Role) -> bool:
        return any(each.roles.get((word,)) in roles for each in known)

    words |= {word for word in sentence(line).words if has_role(word, Role.PROPER, Role.RIVAL)}
    possible = filter(str.isalpha, words - _NOT_NAMES)
    return frozenset(word for word in possible if not has_role(word, *NAMING, Role.OWN))


def without_remarks(typed: Sentence, names: frozenset[str], vocabulary: Vocabulary) -> Sentence:
    """What is left of a line, for one choice. "Too steep" is a remark only beside a refusal."""
    pattern = _BESIDE_ANY if vocabulary.gives_up else _BESIDE_TAKING
    pattern = _BESIDE_REFUSING if vocabulary.refuses else pattern
    words: list[str] = []
    breaks = {0}
    follows_remark = False
    for clause in typed.clauses:
        # A name alone is spoken to, as in "Sorry, Ben". In "Ben, pass" it is given an order.
        is_addressee = follows_remark and names.issuperset(clause) and len(clause) == 1
        rest = () if is_addressee else _rest_of(clause, names, pattern)
        follows_remark = not rest
        words += rest
        breaks.add(len(words))
    return Sentence(tuple(words), frozenset(breaks))


def _rest_of(clause: Phrase, names: frozenset[str], pattern: re.Pattern[str]) -> Phrase:
    def is_remark(words: Phrase) -> bool:
        masked = " ".join("@" if word in names else word for word in words)
        return "@" not in words and bool(pattern.fullmatch(re.sub("@( @)+", "@", masked)))

    if is_remark(clause):
        return ()
    for index, word in enumerate(clause):
        if word in _JOINING and index and is_remark(clause[:index]):
            return clause[index + 1 :]
        if word in _JOINING and word != "but" and is_remark(clause[index + 1 :]):
            return clause[:index]
        if word in ("thanks", "cheers", "sorry") and is_remark(clause[index:]):
            return clause[: index + 1]
    return clause
