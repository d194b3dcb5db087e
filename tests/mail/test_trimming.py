import pytest

from backline_mail.parse.orders import Move
from backline_mail.trimming import MAX_KEPT_BYTES, trim
from tests.harness.incoming_mail import FORMS, commands, mail, multipart, part
from tests.harness.replying import photo


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_where_the_chunks_end_makes_no_difference(size):
    for form in FORMS.values():
        raw = mail(form("pass", "bid-1000")).replace(b"\n", b"\r\n")
        assert trim(raw[at : at + size] for at in range(0, len(raw), size)) == trim([raw])


@pytest.mark.parametrize(
    "attachment",
    [
        photo(8_000_000),
        b"Content-Disposition: ATTACHMENT\n" + part("a,b\n" * 500_000, "text/csv"),
        b"content-type:\n Application/PDF\n\n" + b"\xff" * 2_000_000,
    ],
    ids=["photo", "table", "binary"],
)
def test_attachments_are_dropped_on_either_side_of_the_text(attachment):
    raw = mail(multipart("mixed", attachment, part("pass"), attachment))
    assert len(trim([raw]).raw) < 1_000
    assert commands(raw) == (Move("pass"),)


def test_a_returned_mail_is_kept_though_it_is_attached():
    for kind in ("message/rfc822", "text/rfc822-headers"):
        returned = b"Content-Disposition: attachment\n" + part("Subject: Turn 7\n", kind)
        raw = mail(multipart("report", part("It failed."), returned))
        assert trim([raw]).raw == raw


@pytest.mark.parametrize("quoted", ["> " + "x" * 70 + "\n", "-- \n" + "x" * 900 + "\n", "--\n"])
def test_a_move_above_an_endless_text_is_played(quoted):
    raw = mail("pass\n\n" + quoted * (12_000_000 // len(quoted)))
    assert len(trim([raw]).raw) < MAX_KEPT_BYTES + 1_000
    assert commands(raw) == (Move("pass"),)
