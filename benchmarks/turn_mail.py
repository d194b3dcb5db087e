"""How long turn mail is: its words, and its height on a phone.

`python -m benchmarks.turn_mail [MATCHES] [--keep DIR]`. Four guided players play each game at
classic pace through real mail and pages, on a server that takes replies. A turn mail is one that
asks for a move. A word is a run between spaces that holds a letter or digit and is no URL.
"""

import argparse
import re
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from backline_cli.local.redis_server import PrivateRedis
from backline_games.catalog import BUILT_IN
from backline_matches.play.rules.simulation import Trial
from tests.harness import guided, replying
from tests.harness.smtp import MailCatcher
from tests.harness.world import Mail, World

PHONE = {"width": 390, "height": 664}
_MEASURE = """() => [
    document.querySelector('.sheet').offsetHeight,
    document.querySelector('.buttons').getBoundingClientRect().top + 44,
]"""


def words(text):
    return sum(bool(re.search(r"\w", word)) and "://" not in word for word in text.split())


def mail_of(redis, smtp, game, seed):
    trial = Trial(game=game.id, habits=("guided",) * 4, options={"pace": "classic"})
    guided.play_by_pages(World(redis, smtp, **guided.SETTINGS, **replying.SETTINGS), trial, seed)
    return [Mail(message) for message in smtp.messages]


def keep(mails, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for number, mail in enumerate(mails):
        name = f"{mail.message['To'].partition('@')[0]}-{number:03}"
        (folder / f"{name}.txt").write_text(f"{mail.subject}\n\n{mail.text}")
        (folder / f"{name}.html").write_text(mail.html_with_pictures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", type=int, nargs="?", default=3)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each mail's two parts")
    arguments = parser.parse_args()
    print("| | Turn mails | Words: median, most | Height: median, most | First button on screen |")
    with (
        tempfile.TemporaryDirectory() as directory,
        PrivateRedis(Path(directory)) as redis,
        MailCatcher() as smtp,
    ):
        for game in BUILT_IN.values():
            seeds = (f"0/{number}" for number in range(arguments.matches))
            mails = [mail for seed in seeds for mail in mail_of(redis, smtp, game, seed)]
            if arguments.keep:
                keep(mails, arguments.keep / game.id)
            asking = [mail for mail in mails if mail.turn]
            counts = [words(mail.text) for mail in asking]
            heights, buttons = zip(*measure(asking), strict=True)
            on_screen = sum(bottom <= PHONE["height"] for bottom in buttons) / len(asking)
            print(
                f"| {game.title} | {len(asking)} | {median(counts):.0f}, {max(counts)} "
                f"| {median(heights):,.0f} px, {max(heights):,} px | {on_screen:.0%} |",
                flush=True,
            )


def measure(mails):
    """Each mail's height, and how far down its first button can be tapped."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page(viewport=PHONE)
        sizes = []
        for mail in mails:
            page.set_content(mail.html_with_pictures)
            sizes.append(page.evaluate(_MEASURE))
        return sizes


if __name__ == "__main__":
    main()
