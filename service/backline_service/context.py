"""What a request handler can reach."""

from flask import Flask, current_app

from backline_matches.host import Host

_EXTENSION = "backline"


def attach(app: Flask, host: Host) -> None:
    app.extensions[_EXTENSION] = host


def host() -> Host:
    found: Host = current_app.extensions[_EXTENSION]
    return found
