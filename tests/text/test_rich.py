import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.text import RichIcon, RichText, literal_stars, parse_rich


def marked(text):
    return "".join(
        f"<{piece.name}>"
        if isinstance(piece, RichIcon)
        else f"[{'b' * piece.bold}{'i' * piece.italic}:{piece.text}]"
        if piece.bold or piece.italic
        else piece.text
        for piece in parse_rich(text)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a **b** *c* ***d***", "a [b:b] [i:c] [bi:d]"),
        ("**a *b* c**", "[b:a ][bi:b][b: c]"),
        ("*a **b** c*", "[i:a ][bi:b][i: c]"),
        ("**a *b***", "[b:a ][bi:b]"),
        ("***a** b*", "[bi:a][i: b]"),
        ("***a* b**", "[bi:a][b: b]"),
        ("*un**bold**ed*", "[i:un][bi:bold][i:ed]"),
        ("**a***b*", "[b:a][i:b]"),
        ("**Gain (*once*)**", "[b:Gain (][bi:once][b:)]"),
        ("**Cost:**2", "[b:Cost:]2"),
        ("**+1** or *-1*.", "[b:+1] or [i:-1]."),
        ("**a*", "*[i:a]"),
        ("**2 * 3**", "[b:2 * 3]"),
        ("**one\ntwo**", "[b:one\ntwo]"),
        ("Pay **2{gold-coin}**{a}{b}", "Pay [b:2]<gold-coin><a><b>"),
        (r"\*a\* \{b} \\*c*", r"*a* {b} \[i:c]"),
        ("{{ 7*7 }} *a*", "{{ 7*7 }} [i:a]"),
        ("*Score 2*X points*", "[i:Score 2*X points]"),
        ("**2*X** and *3*Y*", "[b:2*X] and [i:3*Y]"),
        ("Gain 2*gold, *once*", "Gain 2*gold, [i:once]"),
        ("card*s*, *word*s, un*believ*able", "card[i:s], [i:word]s, un[i:believ]able"),
        ("*a*/*b* {tap}*Draw a card*", "[i:a]/[i:b] <tap>[i:Draw a card]"),
        ("これは*重要*です 카드*두 장*을", "これは[i:重要]です 카드[i:두 장]을"),
    ],
)
def test_markup(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("{{ 7*7 }}", "{{ 7*7 }} {{ 7*7 }}", "{{x}}", "{{{x}}}", "{a b}", "{}", "{% if x %}", "{a", "a}"),
        *("2 * 3 * 4", "2*3*4", "** a **", "*a", "a*", "a* *b", "***", "5* and 4* hotels", r"C:\new", "end\\"),
        *("Score 2*X + 3*Y points.", "Gain 2*gold and 3*wood.", "*/*", "*/*+1", "1+*/1+*", "*/4 and 2/*", "(*) or (*)"),
        *("2d6*10 or 3*X", "a*b*c", "gold*wood*stone", "ATK*2 and DEF*3", "(a+b)*2 - (c)*3", "2**3 + 4**2", "*+*"),
        *("Draw*. Discard*.", "*Once only. Score 2*X", "Gain 2*gold each turn*"),
    ],
)
def test_anything_else_prints_as_typed(text):
    assert parse_rich(text) == [RichText(text)]


def test_the_stars_that_print_can_be_listed():
    assert literal_stars("2*X *a* 3*Y") == {1, 9}


def test_no_text_is_no_pieces():
    assert parse_rich("") == []


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("ab1 *\\{}\n"))
def test_escaping_every_sign_gives_the_text_back(text):
    assert marked("".join("\\" * (char in "*\\{}") + char for char in text)) == text


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("ab1 *("))
def test_only_pairs_of_stars_are_ever_removed(text):
    plain = "".join(piece.text for piece in parse_rich(text))
    assert plain.replace("*", "") == text.replace("*", "")
    assert (len(text) - len(plain)) % 2 == 0
