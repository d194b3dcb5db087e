"""The settings files that a released `backline up` left, with and without a relay."""

import os
import shutil
from pathlib import Path

import pytest

from backline_cli.local.data_dir import publish_settings
from backline_cli.local.kept_settings import choose_settings

SAMPLES = Path(__file__).parent / "data_dirs"
CLUB = {
    "BACKLINE_SMTP_URL": "smtp://127.0.0.1:18725",
    "BACKLINE_MAIL_FROM": "Club <club@example.org>",
}


@pytest.mark.parametrize(
    ("sample", "given"),
    [
        ("practice-1", {}),
        ("practice-1", {"BACKLINE_LOBBY": "on", "BACKLINE_MAIL_HOLD_SECONDS": "60"}),
        ("practice-1", {"BACKLINE_SECRET_KEY": "k" * 32, "BACKLINE_REDIS_URL": "redis://db/0"}),
        ("club-1", CLUB),
        ("club-1", CLUB | {"BACKLINE_LISTEN_URL": "smtp://127.0.0.1:40000"}),
    ],
)
def test_only_what_the_operator_gave_is_kept(tmp_path, monkeypatch, sample, given):
    for name in [name for name in os.environ if name.startswith("BACKLINE_")]:
        monkeypatch.delenv(name)
    data = shutil.copytree(SAMPLES / sample, tmp_path / "moved")
    (data / "redis").mkdir()
    with (data / "settings.env").open("a") as file:
        file.writelines(f"{name}='{given[name]}'\n" for name in given.keys() - CLUB.keys())

    assert choose_settings(data, None, ()) == given | {"PORT": "18720"}
    publish_settings(data, {"BACKLINE_LISTEN_URL": "smtp://127.0.0.1:1"})
    assert choose_settings(data, 9000, ()) == given | {"PORT": "9000"}
