"""Take the pictures in docs/images: `python -m scripts.screenshots`.

With `--all DIR` it takes every page instead, at two widths, in light and dark, and weighs each.
"""

import argparse
import io
import logging
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from backline_cli.local.redis_server import PrivateRedis
from tests.harness.showcase import MANAGER, WEIGHT, every_page, on_loopback, played, show
from tests.harness.smtp import MailCatcher
from tests.harness.visitors import asked, play_on
from tests.harness.world import ADA, World

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE, DESKTOP = 375, 1000

# The file's name, the page, its width and height, and the colour scheme.
SCREENSHOTS = (
    ("rockband-manager", "career", PHONE, 1150, "light"),
    ("rock-star-legend", "tour", PHONE, 1150, "dark"),
    ("final-score", "final-score", DESKTOP, 950, "light"),
    ("home", "home", DESKTOP, 760, "dark"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR")
    parser.add_argument("names", nargs="*", help="with --all, only these pages")
    arguments = parser.parse_args()
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with _server() as world, sync_playwright() as playwright:
        visitor, paths = every_page(world)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with world.serving() as base:
            if arguments.all:
                for name in arguments.names or paths:
                    page = _tab(browser, PHONE, 720, scale=1)
                    show(page, base, visitor, name, paths[name])
                    print(f"{name:20} {page.evaluate(WEIGHT) / 1000:5.0f} KB")
                    _save_variants(page, arguments.all, name)
                return
            for picture, name, width, height, scheme in SCREENSHOTS:
                page = _tab(browser, width, height, scale=2 if width == PHONE else 1)
                page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
                show(page, base, visitor, name, paths[name])
                _save_small(page, picture)
        page = _tab(browser, PHONE, 1150, scale=2)
        page.set_content(_turn_mail(world))
        _save_small(page, "turn-mail")


@contextmanager
def _server() -> Iterator[World]:
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateRedis(Path(folder)) as redis,
        MailCatcher() as smtp,
    ):
        world = World(redis, smtp, **on_loopback())
        world.now = time.time()
        yield world


def _tab(browser: Browser, width: int, height: int, scale: int) -> Page:
    return browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)


def _turn_mail(world: World) -> str:
    """One that asks Ada for a move a few turns into a match, with its pictures put in place."""
    match = played(world, MANAGER, asked(0, "auction-bid", after=12))
    play_on(world, match.id, asked(0, "auction-bid", after=match.record.turn))
    html: str = world.inbox(ADA)[-1].html_with_pictures
    return html


def _save_variants(page: Page, folder: Path, name: str) -> None:
    for width in (PHONE, DESKTOP):
        page.set_viewport_size({"width": width, "height": 720})
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=folder / f"{name}-{width}-{scheme}.png", full_page=True)
    page.close()


def _save_small(page: Page, name: str) -> None:
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    fewer_colours = picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    fewer_colours.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
