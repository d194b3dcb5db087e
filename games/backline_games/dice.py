"""Randomness that anyone holding the seed can repeat, on any version of Python."""

import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_WORD_BYTES = 8
_WORD_RANGE = 1 << (8 * _WORD_BYTES)


class Dice:
    """A stream of numbers: HMAC-SHA256(seed, "STREAM/BLOCK") read as big-endian 64-bit words."""

    def __init__(self, seed: bytes, stream: str) -> None:
        self._seed = seed
        self._stream = stream
        self._block = 0
        self._unread = b""

    def below(self, limit: int) -> int:
        """A number from 0 to `limit - 1`, each equally likely."""
        if limit < 1:
            raise ValueError("there is nothing to draw from")
        # Words past the last whole multiple would favour small numbers.
        fair_range = _WORD_RANGE - _WORD_RANGE % limit
        while (word := self._word()) >= fair_range:
            pass
        return word % limit

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        """A Fisher-Yates shuffle, from the last place down."""
        deck = list(items)
        for place in range(len(deck) - 1, 0, -1):
            other = self.below(place + 1)
            deck[place], deck[other] = deck[other], deck[place]
        return tuple(deck)

    def _word(self) -> int:
        if not self._unread:
            message = f"{self._stream}/{self._block}".encode()
            self._unread = hmac.digest(self._seed, message, "sha256")
            self._block += 1
        word, self._unread = self._unread[:_WORD_BYTES], self._unread[_WORD_BYTES:]
        return int.from_bytes(word, "big")
