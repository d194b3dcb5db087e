import pytest

from backline_schemas.addresses import addresses_in, read_mailbox


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" play@localhost ", ("", "play@localhost")),
        ("Rock, Paper <Play@Example.org>", ("Rock, Paper", "Play@example.org")),
        (r'"The \"Club\"" <mailto:play@straße.de>', ('The "Club"', "play@xn--strae-oqa.de")),
    ],
)
def test_a_mailbox_gives_its_name_and_an_ascii_address(text, expected):
    assert read_mailbox(text) == expected


@pytest.mark.parametrize(
    "text", ["Club", "a@x.org, b@x.org", "zoë@x.org", "a@x.org\r\nBcc: b", "a" * 300 + "@x.org"]
)
def test_anything_but_one_address_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        read_mailbox(text)


def test_a_header_lists_its_addresses_unless_it_nests_too_deeply():
    assert addresses_in('"Lind, Maja" <Maja@x.org>, b@x.org (Ben)') == ["maja@x.org", "b@x.org"]
    assert addresses_in("(" * 5000 + "a@x.org") == []
