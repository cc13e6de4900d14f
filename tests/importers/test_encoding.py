"""Text from spreadsheets that do not save Unicode."""

import pytest

from knockback._text.encoding import decode_text

WESTERN = ["Zoë", "René", "Émile", "Müller", "María José", "François", "Straße", "Coração", "Åsa"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1252", name) for name in WESTERN),
        *(("mac_roman", name) for name in ("François", "Straße", "Coração")),
        ("cp1252", "O\u2019Neil \u2013 \u201cDoc\u201d"),
        ("cp1252", "Miloš"),
        ("cp1251", "Иван"),
        ("cp1251", "Котельщик, Небесный пират"),
        ("cp932", "さくら"),
        ("cp932", "ボイラーマン, 空の海賊"),
    ],
)
def test_one_name_is_enough_to_tell_the_code_page(encoding, name):
    text = f"Name,Strength\n{name},4\n"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_that_is_cut_short_loses_only_its_last_letter(encoding):
    assert decode_text("René, Zoë".encode(encoding)[:-1]) == "René, Zo\N{REPLACEMENT CHARACTER}"
