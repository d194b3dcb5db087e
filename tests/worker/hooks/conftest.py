import socket
import threading
import time
from dataclasses import dataclass

import pytest

from backline_worker.hooks import posting
from tests.harness.webhooks import LOOPBACK, Receiver


@dataclass
class Network:
    """`names` is all the DNS there is, and `ports` are this test's own receivers."""

    names: dict
    ports: set
    looked_up: list
    dialled: list


@pytest.fixture(autouse=True)
def network(monkeypatch):
    """Whatever the code under test does, no look-up is made and only our servers are reached."""
    network = Network({"hooks.test": [LOOPBACK]}, set(), [], [])

    def resolve(host, port, type):
        network.looked_up.append(host)
        if host not in network.names:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(socket.AF_INET, type, 0, "", (address, port)) for address in network.names[host]]

    def dial(address, timeout):
        network.dialled.append(address)
        if address[0] != LOOPBACK or address[1] not in network.ports:
            raise ConnectionRefusedError
        return socket.create_connection(address, timeout)

    monkeypatch.setattr(posting, "getaddrinfo", resolve)
    monkeypatch.setattr(posting, "create_connection", dial)
    return network


@pytest.fixture
def make_receiver(network):
    receivers = []

    def make(tls=None):
        receivers.append(receiver := Receiver(tls))
        network.ports.add(receiver.port)
        threading.Thread(target=receiver.serve_forever, args=(0.01,)).start()
        return receiver

    yield make
    for receiver in receivers:
        receiver.released.set()
        receiver.shutdown()
        receiver.server_close()


@pytest.fixture
def receiver(make_receiver):
    return make_receiver()


@pytest.fixture
def world(make_world):
    world = make_world(BACKLINE_PRIVATE_WEBHOOKS="on")
    # The standardwebhooks library compares timestamps with the real clock.
    world.now = float(int(time.time()))
    return world
