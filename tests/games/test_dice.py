import hmac
from collections import Counter
from itertools import permutations

from backline_games.dice import Dice


def test_draws_are_the_words_of_the_documented_hmac():
    stream = b"".join(hmac.digest(b"seed", b"turn/3/%d" % block, "sha256") for block in (0, 1))
    words = [int.from_bytes(stream[at : at + 8], "big") for at in range(0, 64, 8)]
    dice = Dice(b"seed", "turn/3")

    assert [dice.below(1024) for _ in words] == [word % 1024 for word in words]


def test_every_order_of_a_shuffle_is_about_as_likely():
    dice = Dice(b"seed", "shuffles")

    seen = Counter(dice.shuffled("abc") for _ in range(6000))

    assert set(seen) == set(permutations("abc"))
    assert all(900 < count < 1100 for count in seen.values())
