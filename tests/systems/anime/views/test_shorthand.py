import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.refusal import Refused
from xptui.systems.anime.state import Anime
from xptui.systems.anime.views.shorthand import read_awards

DEEDS = Anime().deeds


def read(text):
    return [(deed.key if deed else "", exp, reason) for deed, exp, reason in read_awards(text, DEEDS)]


@pytest.mark.parametrize(
    ("text", "awards"),
    [
        (" ", []),
        ("role", [("role-playing", 25, "")]),
        ("30 role, silly,", [("role-playing", 30, ""), ("silly", 2, "")]),
        ("nat 01, 00", [("natural-01", 10, ""), ("natural-00", 10, "")]),
        ("silly, idea 9: rope, then oil; 8: map", [("silly", 2, ""), ("idea", 9, "rope, then oil"), ("", 8, "map")]),
    ],
)
def test_awards_are_read_as_jotted(text, awards):
    assert read(text) == awards


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("8", "give a reason"),
        ("role -3", "from 1 to"),
        ("role 2.5", "whole"),
        (": why", "before the colon"),
        ("zz", "no deed"),
    ],
)
def test_what_cannot_be_read_is_refused(text, problem):
    with pytest.raises(Refused, match=problem):
        read(text)


@given(st.text("role sily01259,;:-.", max_size=20))
def test_any_text_is_read_or_refused(text):
    try:
        awards = read(text)
    except Refused:
        return
    assert all(exp > 0 and (deed or reason) for deed, exp, reason in awards)
