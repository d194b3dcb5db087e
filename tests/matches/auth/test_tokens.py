from typing import get_type_hints

import pytest

from backline_matches.auth import purposes
from backline_matches.auth.tokens import Keyring, has_expired

KEYRING = Keyring(["s" * 32])
PURPOSES = [each for each in vars(purposes).values() if isinstance(each, purposes.Purpose)]


def test_tags_are_unique():
    assert len({purpose.tag for purpose in PURPOSES}) == len(PURPOSES) > 0


@pytest.mark.parametrize("purpose", PURPOSES, ids=lambda purpose: purpose.tag)
def test_a_token_opens_with_its_types_and_for_its_own_purpose_only(purpose):
    payload = purpose.payload(*(kind("007") for kind in get_type_hints(purpose.payload).values()))
    token = KEYRING.sign(purpose, payload)

    assert [each for each in PURPOSES if KEYRING.open(each, token)] == [purpose]
    assert Keyring(["newer", "s" * 32]).open(purpose, token) == payload
    assert Keyring(["newer"]).open(purpose, token) is None
    assert KEYRING.open(purpose, token.replace("7", "8", 1)) is None


def test_a_link_works_through_its_last_second_and_without_an_expiry_for_ever():
    link = purposes.Link("match", 0, 0, 1, expires=100)

    assert [has_expired(link, now) for now in (100, 100.5)] == [False, True]
    assert not has_expired(link._replace(expires=0), 1e12)
