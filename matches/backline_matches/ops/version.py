"""This release's number, which pyproject.toml gives."""

from importlib.metadata import version

VERSION = version("backline")
