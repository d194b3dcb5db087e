"""The manual's links, file names and settings match the repository."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = sorted(ROOT.glob("*/backline_*/**/*.py"))


def text_of(path):
    return path.read_text("utf-8")


def links_in(page):
    """Each relative link, as the file that it names and its anchor."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text_of(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.+)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def settings_in(path):
    return set(re.findall(r"BACKLINE_[A-Z_]+", text_of(path)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    broken = [
        (path.name, anchor)
        for path, anchor in links_in(page)
        if not path.exists() or (anchor and anchor not in anchors_in(path))
    ]

    assert broken == []


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in links_in(page)}

    assert {path.resolve() for path in (ROOT / "docs").rglob("*.*")} - linked == set()


def test_the_pages_that_messages_and_comments_name_exist():
    files = [*SOURCES, ROOT / ".env.example", ROOT / "docker-compose.yml"]
    named = {name for path in files for name in re.findall(r"docs/[\w-]+\.md", text_of(path))}

    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_files_that_the_architecture_names_exist():
    files = [*SOURCES, *ROOT.glob("scripts/*.py"), *ROOT.glob("tests/**/*.py")]
    # The page writes mail/backline_mail/transport.py as mail/transport.py.
    known = [re.sub(r"/backline_\w+", "", f"/{path.relative_to(ROOT)}") for path in files]
    named = re.findall(r"`([\w/]+\.py)`", text_of(ROOT / "docs/architecture.md"))

    assert named
    assert [name for name in named if not any(k.endswith(f"/{name}") for k in known)] == []


def test_the_documented_settings_are_those_that_are_read():
    read = settings_in(ROOT / "matches/backline_matches/settings.py")

    assert read
    assert settings_in(ROOT / "docs/settings.md") == read
