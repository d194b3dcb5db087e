import codecs

import pytest

from backline_schemas.typed_text import decode_text

# Too short for a statistical detector, which takes most of them for another script.
SHORT = ["Reykjavík", "Málaga", "São Paulo", "Zürich", "é", "“pass” for 3 €"]
SAVED_AS = [
    (b"", "utf-8"),
    (b"", "cp1252"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
def test_a_short_text_keeps_its_accent(mark, encoding):
    assert [decode_text(mark + text.encode(encoding)) for text in SHORT] == SHORT


def test_bytes_that_fit_no_usual_encoding_are_read_as_latin_1():
    assert decode_text(b"M\xe1laga\x81") == "Málaga\x81"


def test_an_empty_text_logs_no_warning(caplog):
    assert (decode_text(b""), caplog.records) == ("", [])
    assert decode_text(codecs.BOM_UTF8) == ""
