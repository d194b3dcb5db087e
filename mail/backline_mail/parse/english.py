"""The everyday English that the reader knows. Phrases are written as `spelling` leaves them."""

from itertools import product
from typing import TypeAlias

Phrase: TypeAlias = tuple[str, ...]


def phrases(text: str) -> frozenset[Phrase]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _joined(*parts: str) -> frozenset[Phrase]:
    """Every phrase with one from each list, in order. An empty entry makes a list optional."""
    return frozenset(sum(each, ()) for each in product(*map(phrases, parts)))


# What may stand around a choice without changing it.

COURTESIES = phrases("""
    please, pls, plz, thanks, thank you, thx, ty, ta, cheers, many thanks, thanks a lot,
    thanks so much, thank you very much, thanks for the invite, thanks for inviting me,
    thanks anyway, thanks though, regards, best regards, kind regards, best wishes, all the best,
    good luck, gl, have fun, fingers crossed, sorry, ok, okay, alright, all right, well, so, hi,
    hello, hey, hmm, of course, obviously, definitely, for sure, for me, for us, from me, for now,
    this time, this turn, this round, this one, on this one, for this one, again, lol, haha, it is,
    then, actually, instead, final answer, all the way, im afraid, enjoy, ah, ah well, oh well,
    alas, sadly, unfortunately, meh, hiya, morning, mate, folks, x, for the win, ftw, is my pick,
    ouch, oof, shh, phew, argh, yikes, baby, xx, thanks for the invite but, thanks but, sorry but,
    here we come, today, all day, damn, ugh, um, erm, wow, ha, ooh, lets see, btw, after all, merci,
    danke, gracias, bitte, por favor, sil vous plait, svp, per favore, grazie, obrigado, obrigada,
    graag, bedankt, tack, prosze, dziekuje, спасибо, should do it, will do it, it is then, also,
    yours sincerely, sincerely
""")
WISHES = phrases("""
    thanks, thank you, thx, ty, ta, cheers, many thanks, thanks a lot, thanks again, thanks so much,
    thanks all, regards, best wishes, all the best, good luck, gl, have fun, fingers crossed, sorry,
    hi, hello, hey, enjoy, best, best regards, kind regards, warm regards, goodbye, farewell,
    so long
""")
"""In "good luck in Oslo", the name after the wish is not being chosen."""
AFTERTHOUGHTS = phrases("then, actually, instead")
"""One of these between two names starts a second order."""
HESITATIONS = phrases("hmm, actually, oh, well, ugh, um, erm, damn, darn, dang, argh, lets see")
"""One of these after a choice suggests that the player is taking it back."""
REACTIONS = phrases(
    "ouch, oof, yikes, argh, wow, ugh, damn, oh, ooh, phew, meh, nice, great, its, now"
)
"""With a sum and no verb, these may be about the price."""
SARCASM = phrases("yeah right, yeah sure, yeah yeah, sure sure, oh sure, oh great")
REGRETS = _words("alas sadly unfortunately afraid anyway though sorry")
"""These turn "I'd love to" into a refusal."""
_APPROVALS = _joined(
    "sounds, looks", "good, great, fun, lovely, nice, perfect, like fun", ", to me"
)
EXCLAMATIONS = _APPROVALS | phrases("""
    bargain, going big, welcome to the band, great, cool, nice, fine, right, easy, perfect,
    excellent, awesome, lovely, best, done, woohoo, lets go, lets do this, cant wait, see you, yay,
    why not, oh, go on then, right then, rock on, lets rock
""")
"""These count only as a clause of their own: "nice bid" is about somebody else."""
SUBJECTS = (
    _joined(", i think, i guess, i reckon", "ill, well, i will, we will, im going to", ", be")
    | _joined("id, i would, wed", "like, like to, love to, prefer, prefer to, better")
    | _joined("my, our", "move, choice, pick, answer, bid, offer, card, genre, vote", ", is")
    | _joined(", i, ive, ill, it, itll", "have to, has to, got to, gotta, must, need to", ", be")
    | _joined(", im, i am, were, we are", "going to, gonna, happy to, pleased to, delighted to")
    | phrases("""
    i, we, i shall, lets, let us, let me, i want to, i wanna, we want to, i choose to, just, also,
    its, make it, put me down for, time to, time for, were a, we are a, have to go, itll be, now,
    think ill, guess ill, lets be, i fancy, ive decided to, ive decided on, ive chosen, i prefer,
    im feeling, my band, my band plays, i really, going to be, my sealed bid is, the band will,
    might as well, may as well
""")
)
PROGRESSIVE = phrases("im, i am, were, we are")
"""These need a verb in -ing after them: "I'm in Oslo" is no move."""
VERBS = phrases("""
    choose, choosing, pick, picking, select, go, going, go with, going with, go for, going for,
    ill do, lets do, ill say, lets say, ill try, lets try, put, putting, send, sending, nominate,
    move, open with, defending with, hit, switch to, auction off, open at, settle for
""")
PAYING = phrases("pay, paying, spend, risk, bet, make, im in for, im in with, go up to")
"""Verbs that fit only a sum of money."""
LAYING = phrases("put down, putting down, throw, throwing, throw down, lay down, lay, slap down")
"""These fit a sum, or a question that says "put down". Elsewhere they may mean "discard"."""
GAINING = phrases("""
    take, taking, grab, want, play, playing, use, using, ill have, lets have, give me, gimme, arm,
    arming, activate, lets get, stick with, stick to, fire up, ill get
""")
FAVOURING = (
    GAINING
    | _APPROVALS
    | phrases("for me, for us, for the win, ftw, all the way, i prefer, id prefer, i fancy")
)
"""Verbs that fit only a choice that gives nothing up."""
REMOVING = phrases("""
    get rid of, take out, remove, drop, fire, sack, lose, kill, bye bye, goodbye, farewell,
    has to go, she loses, his, their, your, give up
""")
"""Verbs that fit only a choice that gives something up."""
LOSING = _words("discard dismiss lose")
STARTING = phrases("start, starting, start out, starting out, begin")
_TRAVELLING = """go, going, move, moving, head, heading, headed, travel, travelling, fly, flying,
    drive, driving, hop, jet, return, take me, take us, move me, fly me, send me, road trip"""
GOING = (
    STARTING
    | _joined(_TRAVELLING, ", over, down, up, on, off, back", "to")
    | phrases("""
    head for, heading for, off to, im off to, were off to, on to, onward to, onwards to, over to,
    back to, next stop, visit, attack, challenge, duel, fight, attacking, challenging, invade,
    battle, take on, taking on, kick off, destination
""")
)
"""These come before the choice. After it they would begin a second order."""
BETWEEN = phrases("""
    takes, plays, gets, does, goes for, goes to, will play, will do, to take, to play, to record,
    records, to do, is taking, is playing, record
""")
"""Words that join the two parts of one choice."""
LINKS = phrases("the, a, an, of, my, our, to, for, with, on, in, at, and, as, w, +")
OPPOSING = phrases("against, vs, versus")
OBJECTS = phrases("him, her, them, it, one, this, this guy")
NOUNS = phrases("""
    card, gig, show, option, choice, number, spot, slot, city, player, band, music, envelope, cash,
    dollar, bucks, quid, usd, genre, rockstar, cards, mr, invitation, invite, your invitation,
    your kind invitation
""")

# Other ways to say a word that a choice goes by.

_AFFIRMING = phrases("""
    yes, y, yeah, yea, yep, yup, aye, sure, sure thing, absolutely, certainly, i do, hell yes,
    hell yeah, oh yes, yes indeed, ja, gerne, gern, sehr gerne, klar, oui, avec plaisir, bien sur,
    volontiers, si, claro, con gusto, volentieri, certo, sim, com prazer, tak, chetnie, ano, da, да
""")
YES = _AFFIRMING | phrases("go ahead, go on, go for it, do it")
NO = phrases("no, n, nope, nah, no way, nein, non, nee, nej, nei, nie, nao, ne, nu, нет")
"""These count only as the first clause: "no pass" is not a pass."""
_REFUSING = phrases("""
    no thanks, no thank you, not this time, not for me, not interested, not this turn,
    not this round, not this one, pass, passing, skip, skipping, nein danke, non merci, no gracias,
    no grazie, nej tak, nej tack, nee bedankt, leider nicht
""")
_WONT = "i wont, i will not, i dont, i do not, i dont want to, id rather not, we wont"
_NOT = "not, im not, i am not, were not, i wont be"


def _not_doing(verb: str, doing: str, what: str) -> frozenset[Phrase]:
    return _joined(_WONT, verb, what) | _joined(_NOT, doing, what)


_PASSING = (
    _REFUSING
    | _not_doing("bid, match", "bidding, matching", ", anything")
    | _not_doing("match", "matching", "that")
    | phrases("""
        im out, i am out, were out, count me out, fold, folding, drop out, dropping out, no bid,
        no match, nothing, none, bid nothing, sit this one out, sitting this one out, sit out,
        decline, let him go, let her go, let it go, let them go, hard pass, easy pass, thats a pass,
        bow out, bowing out, no more bids, give this one a miss, give it a miss, stay out,
        staying out
    """)
)
NEEDING_A_PERSON = phrases("keep, keeping, take, drop")
"""These stand for "recruit" or "dismiss", but not in "keep the cash" or "keep going"."""
_SENDING_AWAY = phrases("drop, ditch, dump, get rid of")
SYNONYMS: dict[str, frozenset[Phrase]] = {
    "yes": YES,
    "pass": _PASSING | NO,
    "none": _REFUSING
    | NO
    | phrases("nothing, neither, none of them")
    | _not_doing("play, use", "playing, using", "one, any, anything, a power up, any power ups")
    | phrases("no power ups, no powerups"),
    "0": phrases("zero, nil, nada, zilch, not a penny, not a cent"),
    "accept": _AFFIRMING
    | phrases("""
        accepted, accepting, im in, i am in, were in, count me in, deal me in, sign me up, join,
        id love to play, id love to join, i would love to play, happy to play, happy to join,
        id love to, i would love to, love to, would love to, happy to, gladly, with pleasure,
        ill play, i will play, im game, im up for it, im up for that, im definitely in,
        im totally in, im so in, lets play, id be delighted to play, id be delighted, delighted to,
        id be happy to,
        id be happy to join, id be happy to play, id like to play, i want to play, joining
    """),
    "decline": _REFUSING
    | NO
    | phrases("declined, declining, im out, count me out, sit this one out, afraid not")
    | _joined(
        "cant, i cant, i cannot, i wont be able to", ", make it, play, this time, play this one"
    ),
    "bid": phrases(
        "bidding, offer, offering, raise to, raise it to, raising to, up it to, upping it to"
    ),
    "match": phrases("matching, matched, match that, matching that")
    | _joined("ill, i will, well", "keep, take", "him, her, them, it"),
    "stay": phrases("staying, stay put, staying put, stay here, staying here, remain, stay home")
    | phrases("stay where i am, staying where i am, stay where we are, staying where we are")
    | phrases("stay right here, staying right here, sit tight, sitting tight, stick around")
    | _not_doing("move", "moving", ", anywhere"),
    "keep": phrases("keeping, keep all, keep everything, keep them all, keep it all, keep my hand")
    | phrases("discard nothing, discard none, no discard, no discards, keep both")
    | phrases("keep what ive got, keeping what i have, keeping what ive got")
    | _not_doing("discard", "discarding", ", any, anything")
    | phrases("dont discard anything"),
    "recruit": phrases("want him, want her, recruiting, keep, keeping, sign, signing, hire, take")
    | phrases("sign him up, sign her up"),
    "dismiss": _SENDING_AWAY
    | phrases("dismissing, fire, sack, reject, let him go, let her go")
    | phrases("send him away, send her away, send him home, send her home"),
    "discard": _SENDING_AWAY
    | phrases("discarding, toss, bin, throw away, throw out")
    | _joined("discard at the end", ", of the turn, of my turn, of turn"),
    "metal": phrases("heavy metal"),
    "rio": phrases("rio de janeiro"),
}
AGREEING = ("ok", "okay", "correct", "right", "thats right", "thats it", "exactly", "confirm")
"""Enough to confirm a suggestion, though not to answer a game's own question."""

# What casts doubt on a move.

DENIALS = _words("""
    no not never nor neither dont doesnt didnt wont cant cannot couldnt wouldnt shouldnt isnt wasnt
    arent aint without except avoid nope nah nein nicht non pas
""")
RETRACTIONS = _words("""
    actually wait oops whoops scratch strike cancel ignore disregard forget undo retract retracted
    withdraw revoke nevermind nvm kidding joking joke jk correction typo mistake wrong instead
    rather reconsider reconsidering rethink meant scrap belay void psych sike abort nix nah naah
    nope noo nooo noooo unsend rescind revert veto doch nein nee nej nei nie nao niet nyet warte
    moment halt stopp lieber vergiss quatsch abbrechen storno passe attends attendez annule annuler
    oublie finalement plutot espera mejor olvidalo olvida cancela cancelar anula paso broma annulla
    aspetta anzi scherzo passo esquece wacht toch annuleer нет пас отмена
""")
SECOND_STARTS = phrases("no, non, hmm, sorry, oh, hang, hold, unless, but, or, edit, dont, stop")
SECOND_THOUGHTS = phrases("""
    actually, instead, my mind, second thought, second thoughts, make that, make it, scratch that,
    never mind, i meant, i mean, take that back, take it back, ignore that, ignore the above,
    let me, give me, bear with, need to, want to, more time
""")
MOTTOES = _words("typos brevity print printing trees virus viruses")
"""A signature's line with one of these is no second thought, though it begins "Sorry" or "No"."""
LEGAL = _words("confidential privileged solely recipient addressee disclaimer liability")
CONDITIONS = _words("""
    if unless provided providing assuming depending depends otherwise else until when whether once
    case condition suppose imagine picture hypothetically pretend
""")
DOUBTS = (DENIALS | RETRACTIONS | CONDITIONS) | _words("""
    only or but though although however maybe perhaps probably possibly might unsure undecided
    tempted leaning think thinking thought thoughts guess consider considering decide deciding hold
    hang stop pause later tomorrow yet change changed changing switch swap mind mean sorry hmm hm um
    erm ugh edit update above previous earlier that thats last back make better higher lower more
    less raise double half draft example test testing
""")
ABOUT_THE_MOVE = _words("""
    ill id would should could must need sure confirm check checking sleep torn provisional
    provisionally tentative tentatively pending delete remove send sent mail email reply message
    answer move turn next then play accident accidentally soon early subject ready plan it this
    passes passed bid bids bidding pass first second typed phone said says told wrote leave let wish
    dream dreams name busy away office out off ask button decided final regret minute usually other
    normally still replies tbc tbd revise opinion
""")
"""Under a move, a line with one of these may qualify it."""
MILD = _words("""
    it this that thats need should play out off more better first second higher lower make turn let
    only sorry though anyway sadly unfortunately afraid alas busy away
""")
"""These may qualify a bare answer, but not one that the writer states as their own."""
HEARSAY = _words("""
    wife husband partner son daughter friend say says said saying told tells telling wrote suggests
    suggested suggestion advice tip reckons thinks wants texted quote heres below following
    according
""")
CONTINUING = _words("is was were of as and for on in at with to so not no while after before from")
SMALL_TALK = _words("""
    monday tuesday wednesday thursday friday saturday sunday weekend christmas birthday holidays
    dinner lunch breakfast coffee tea beer beers pint pub drinks pizza party kids family mum dad
    job weather rain raining sunny snow hope congrats congratulations luck fun enjoying
    love loving lovely great brilliant amazing awesome exciting excited forward game band win
    winning revenge tour crowd fans song music stage legend games night ages played everyone round
    city chucking freezing boiling hot garden school train gym drummer guitarist singer rock
""")
TAUNTS = _words("wish dream dreams back off out play ill first better more think next sorry ready")
"""These doubt nothing when said to a rival."""
GRAMMAR = _words("""
    you your yours he she they his their hes shes theyre who whom whose what which where why how do
    does did is are was be been has have had will would can could should may must of from by than
    about before after next every each any all some nobody down out off over let me end
""")
COMMON = _words("""
    first second third fourth fifth other new old big small good bad hit live top best high low one
    two three four five six seven eight nine ten thing team time turn count due short up
""")
"""Words too common to stand alone for a longer name that contains them."""

_COUNTING = "one two three four five six seven eight nine ten"
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(), 1)}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
MOST = phrases("max, maximum, all in, everything, highest, biggest, largest")
LEAST = phrases("min, minimum, lowest, smallest, cheapest")
RELUCTANCE = _joined("too", "rich, much, expensive, steep, pricey, high, dear, busy") | phrases("""
    can have, have him, have her, can keep, yours, save, saving, broke, leave it, can go, not worth,
    cant afford, dont need, dont want, keep my, keeping my, enjoy him, enjoy her, without me,
    swamped, fight it out, that price, awful, terrible, rubbish, useless, hes not, shes not
""")
EAGERNESS = phrases("""
    mine, ours, need, want, worth, love, favourite, favorite, bargain, steal, hands off,
    the best, a star, coming for, final offer, go big
""") | _joined("hes, shes", ", so, really", "great, good, brilliant, amazing, perfect")
"""A reason with one of these agrees with taking something, and one of those above with refusing."""
