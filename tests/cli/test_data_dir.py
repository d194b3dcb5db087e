import pytest

from backline_cli.local import CannotRunError
from backline_cli.local.data_dir import (
    load_or_create_secrets,
    local_settings,
    lock_data_dir,
    publish_settings,
)

FORMAT_1 = """\
# Backline, format 1: KEY=value lines, quoted as for a shell.
# Changing these breaks every link and key given out.
BACKLINE_OPERATOR_KEY=0a1b
BACKLINE_SECRET_KEY='2c 3d'
"""


@pytest.mark.parametrize("text", [FORMAT_1, "\ufeff" + FORMAT_1.replace("\n", "\r\n")])
def test_secrets_in_the_first_format_are_still_read(tmp_path, text):
    (tmp_path / "secrets.env").write_bytes(text.encode())
    assert load_or_create_secrets(tmp_path) == {
        "BACKLINE_OPERATOR_KEY": "0a1b",
        "BACKLINE_SECRET_KEY": "2c 3d",
    }


def test_damaged_secrets_are_reported_and_not_replaced(tmp_path):
    (tmp_path / "secrets.env").write_text("BACKLINE_SECRET_KEY 2c3d")
    with pytest.raises(CannotRunError, match=r"secrets\.env is damaged"):
        load_or_create_secrets(tmp_path)
    assert (tmp_path / "secrets.env").read_text() == "BACKLINE_SECRET_KEY 2c3d"


def test_lost_secrets_are_not_silently_made_again(tmp_path):
    publish_settings(tmp_path, load_or_create_secrets(tmp_path))
    (tmp_path / "secrets.env").unlink()
    with pytest.raises(CannotRunError, match=r"copy that line from .*settings\.env"):
        load_or_create_secrets(tmp_path)


def test_other_commands_find_the_settings_only_while_it_runs(tmp_path):
    settings = {"BACKLINE_MAIL_FROM": "Zoë's club #1 <play@example.org>"}
    assert local_settings(tmp_path / "nowhere") == {}
    with lock_data_dir(tmp_path):
        publish_settings(tmp_path, settings)
        assert local_settings(tmp_path) == settings
    assert local_settings(tmp_path) == {}
