import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.signed import as_typed, changed_by


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("45", "+20", "65"),
        ("45", "20", "20"),
        ("45", "− 50", "-5"),
        ("-5", "+3", "-2"),
        ("12", "=-5", "-5"),
        ("63500", "+1,500", "65000"),
        ("3.7 (2 failures)", "+0,4", "4.1 (2 failures)"),
        ("L1", "+1", "L2"),
        ("12/30", "-7", "5/30"),
        ("12/30", "-5/30", "-5/30"),
        ("Good", "+1", "+1"),
        ("Legendary 2nd", "-1", "-1"),
        ("", "-10", "-10"),
        ("", "=-10", "-10"),
        ("45", "+", "+"),
        ("45", "+1.2.3", "+1.2.3"),
    ],
)
def test_a_signed_number_changes_a_number_and_nothing_else(before, typed, after):
    assert changed_by(before, typed) == after


@given(st.integers(-(10**6), 10**6), st.integers(-(10**6), 10**6))
def test_any_value_can_be_set_and_any_change_adds_up(before, number):
    assert changed_by(str(before), as_typed(str(number))) == str(number)
    assert changed_by(str(before), f"{number:+,}") == str(before + number)
