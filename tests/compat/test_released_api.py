"""All that a released spec offered is still offered, and a request needs no more than it did."""

import gzip
from pathlib import Path

import pytest
import yaml

from tests.harness.fixtures import YAML_LOADER

RELEASED = sorted(Path(__file__).parent.glob("openapi-*.yaml.gz"))
PROSE = {"description", "summary", "title", "example", "examples", "info", "tags"}


def missing(old, new, path=()):
    """The path of each part of `old` that `new` lacks or has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - (set() if path[-1:] == ("properties",) else PROSE):
            yield from missing(old[key], new[key], (*path, key)) if key in new else [(*path, key)]
    elif isinstance(old, list) and isinstance(new, list):
        yield from ((*path, item) for item in old if all(any(missing(item, n)) for n in new))
    elif old != new:
        yield (*path, old)


def inlined(node, spec):
    """With each shared parameter, header and response in the place of its reference."""
    if isinstance(node, list):
        return [inlined(each, spec) for each in node]
    if not isinstance(node, dict):
        return node
    section, _, name = node.get("$ref", "").removeprefix("#/components/").partition("/")
    if section in ("parameters", "headers", "responses"):
        return inlined(spec["components"][section][name], spec)
    return {key: inlined(value, spec) for key, value in node.items()}


def request_schemas(spec):
    for item in spec["paths"].values():
        for operation in (each for each in item.values() if "requestBody" in each):
            for body in operation["requestBody"]["content"].values():
                if name := body["schema"].get("$ref", "").rpartition("/")[2]:
                    yield name


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.name)
def test_a_program_written_against_a_release_still_fits_the_spec(path, spec):
    old = yaml.load(gzip.decompress(path.read_bytes()), YAML_LOADER)

    for name in set(request_schemas(old)):
        before, now = (each["components"]["schemas"][name] for each in (old, spec))
        assert set(now.get("required", ())) <= set(before.pop("required", ())), name
    assert list(missing(inlined(old, old), inlined(spec, spec))) == []


def test_a_lost_parameter_is_noticed():
    old = {"parameters": [{"name": "after", "description": "Was."}, {"name": "Prefer"}]}
    new = {"parameters": [{"name": "Prefer", "description": "Is."}]}

    assert list(missing(old, new)) == [("parameters", old["parameters"][0])]
