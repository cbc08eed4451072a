import random

import pytest

from generator.decoding import decode, detect_encoding
from generator.problems import Refusal

TEXT = "name,text\nÉpée,“Go” – now, for 3 €\n"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_each_usual_encoding_is_read_and_named(codec):
    data, problems = TEXT.replace("\n", "\r\n").encode(codec), []
    assert (decode(data, "c.csv", problems), detect_encoding(data)) == (TEXT, codec)
    assert [(it.code, it.line) for it in problems] == [("guessed-encoding", 2)] * (codec == "cp1252")


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["#FF0000 12 1.5 ♠ A-017", "มังกร ไฟ จั่วการ์ด", "Щит огонь 3", "龍 炎の剣 敵を倒す。"])
def test_short_tables_with_no_mark_are_read_in_any_script(codec, words):
    dice = random.Random(1)
    for rows in range(1, 30):
        text = "name,text\n" + "".join(",".join(dice.choices(words.split(), k=2)) + "\n" for _ in range(rows))
        assert decode(text.encode(codec), "c.csv", []) == text


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_counts(codec):
    text = "a,b\n" * 100_000 + "café,c\n"
    assert decode(text.encode(codec), "c.csv", []) == text


@pytest.mark.parametrize(
    ("saved", "stated", "warnings"),
    [("cp1251", "windows-1251", 0), ("utf-8-sig", "UTF8", 0), ("utf-16-be", "utf-16-be", 0), ("utf-8", "cp1251", 1)],
)
def test_a_stated_encoding_is_used(saved, stated, warnings):
    data, problems = "name\nЩит\n".encode(saved), []
    assert decode(data, "c.csv", problems, stated) == data.decode(stated).lstrip("\ufeff")
    assert len(problems) == warnings


@pytest.mark.parametrize(
    ("data", "stated", "words"),
    [
        (b"a", "klingon", "is not a text encoding"),
        (b"a", "zlib", "is not a text encoding"),
        (b"a", "unicode_escape", "is not a text encoding"),
        (b"a\n\xe9 ", "utf-8", "this is not utf-8 text"),
        (b"a\n\x81\x8d", None, "this is not UTF-8 text"),
        (b"\x89PNG\r\n\x1a\n and so on", None, "this is not UTF-8 text"),
    ],
)
def test_what_cannot_be_read_is_given_its_cause(data, stated, words):
    with pytest.raises(Refusal) as refused:
        decode(data, "c.csv", [], stated)
    assert words in refused.value.problem.message


@pytest.mark.parametrize("text", ["BMX,Text\nÉpée,Go\n", "ID3,Name\n", "OTTO rules\n", "a\x1b\n"])
def test_text_that_starts_like_a_binary_file_is_still_text(text):
    assert decode(text.encode(), "c.csv", []) == text
