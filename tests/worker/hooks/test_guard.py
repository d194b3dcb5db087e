"""The resolver is a stub, and the only servers are the tests' own."""

import ssl
from ipaddress import ip_address

import pytest
import trustme

from backline_matches.hooks.rules import is_public, read_target
from backline_schemas.errors import Refusal
from backline_worker.hooks import posting
from tests.harness.scenes import concert
from tests.harness.webhooks import hook_of, set_hook

LOOPBACK = "127.0.0.1"


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def secure_receiver(make_receiver, authority, monkeypatch):
    serving, trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), posting._tls.__wrapped__()
    authority.issue_cert("hooks.test").configure_cert(serving)
    authority.configure_trust(trusting)
    monkeypatch.setattr(posting, "_tls", lambda: trusting)
    return make_receiver(serving)


@pytest.fixture
def strict_world(make_world):
    return make_world()


def outcome(world, url):
    match = concert(world)
    assert set_hook(match, 0, url).status_code == 200
    world.work()
    return hook_of(match, 0)["last_fault"]


@pytest.mark.parametrize(
    "address",
    [
        "0.0.0.0",
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "192.0.0.9",
        "198.18.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fc00::1",
        "fec0::1",
        "ff0e::1",
        "::ffff:127.0.0.1",
        "::7f00:1",
        "64:ff9b::a00:1",
        "2002:7f00:1::",
        "2001::1",
        "2001:db8::1",
    ],
)
def test_these_addresses_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["172.32.0.1", "2600::1", "64:ff9b::ac20:1"])
def test_these_addresses_are_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://hooks.test/", "must start with https://"),
        ("hooks.test", "must start with https://"),
        ("https:///hook", "valid host"),
        ("https://hooks.test:99999/", "valid host"),
        ("https://hooks.test\r\nx/", "valid host"),
        ("https://ada:secret@hooks.test/", "user name or password"),
        ("https://127.0.0.1/", "only public"),
        ("https://[::1]/", "only public"),
        ("https://App.LOCALHOST./", "only public"),
    ],
)
def test_a_url_that_could_never_be_called_is_refused_with_the_reason(url, expected):
    with pytest.raises(Refusal, match=expected):
        read_target(url, allow_private=False)


def test_a_url_is_taken_as_people_type_it():
    target = read_target(" HTTPS://Bücher.test/a b\r\nc?é=1#top ", allow_private=False)

    assert (target.host, target.port) == ("xn--bcher-kva.test", 443)
    assert target.path == "/a%20b%0D%0Ac?%C3%A9=1"


def test_a_refused_url_changes_nothing(strict_world, secure_receiver):
    match = concert(strict_world)
    before = strict_world.stored()

    response = set_hook(match, 0, secure_receiver.url.replace("hooks.test", LOOPBACK))

    assert (response.status_code, response.json["errors"][0]["field"]) == (422, "url")
    assert strict_world.stored() == before


def test_a_name_that_leads_to_loopback_is_not_connected_to(strict_world, secure_receiver, network):
    fault = outcome(strict_world, secure_receiver.url)

    assert fault == "The host's name leads to an address that is not public."
    assert network.dialled == []


def test_one_private_address_among_a_names_addresses_refuses_it(
    strict_world, secure_receiver, network, monkeypatch
):
    monkeypatch.setattr(posting, "is_public", lambda address: str(address) == LOOPBACK)
    network.names["hooks.test"] = [LOOPBACK, "127.0.0.2"]

    assert "not public" in outcome(strict_world, secure_receiver.url)
    assert network.dialled == []


def test_the_address_that_was_checked_is_the_one_connected_to(
    strict_world, secure_receiver, network, monkeypatch
):
    def passes_and_rebinds(address):
        network.names["hooks.test"] = ["127.0.0.2"]
        return str(address) == LOOPBACK

    monkeypatch.setattr(posting, "is_public", passes_and_rebinds)

    assert outcome(strict_world, secure_receiver.url) is None
    assert network.looked_up == ["hooks.test"]
    assert network.dialled == [(LOOPBACK, secure_receiver.port)]
    assert secure_receiver.deliveries[0].headers["Host"] == f"hooks.test:{secure_receiver.port}"


def test_a_certificate_for_another_name_is_refused(world, secure_receiver, network):
    network.names["other.test"] = [LOOPBACK]

    assert "certificate" in outcome(world, secure_receiver.url.replace("hooks.test", "other.test"))
    assert secure_receiver.deliveries == []


def test_a_redirect_is_not_followed(world, make_receiver, network):
    first, second = make_receiver(), make_receiver()
    first.status, first.location = 307, second.url

    assert outcome(world, first.url) == "The receiver answered 307. Redirects are not followed."
    assert network.dialled == [(LOOPBACK, first.port)]


def test_a_name_that_does_not_resolve_is_a_failure_to_retry(world):
    assert outcome(world, "https://nowhere.test/") == "The host's name could not be looked up."
