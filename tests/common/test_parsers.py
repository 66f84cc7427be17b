"""Whatever is typed, a parser gives a value that it would read again, or a refusal of one clean line."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xptui.common.numbers import exact, show_tenths, spell, whole
from xptui.common.refusal import Refused
from xptui.common.text import clean
from xptui.core.journal.codec import blank_state
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell
from xptui.exchange.headers import split
from xptui.exchange.party_table import trait_header
from xptui.exchange.roles import Roles
from xptui.systems.orkfudge.rules.dice import read_roll
from xptui.systems.orkfudge.rules.ladder import HIGHEST, TERRIBLE, read_level, show_level
from xptui.systems.percentile.rules.hours import read_hours, read_time, show_hours, show_time
from xptui.systems.percentile.rules.roll import read_dice, show_die
from xptui.systems.percentile.rules.skills import read_rank
from xptui.systems.spacemaster.rules.costs import read_cost

_PIECES = (*"0123459 ,./*+-−():xhe²٣\t\n", "00", "100", "9" * 50, "Good", "leg", "2nd", "min", "\x1b[2J")
near_misses = st.lists(st.sampled_from(_PIECES), max_size=6).map("".join)

PARSERS = {
    "percentile dice": (read_dice, lambda dice: " ".join(map(show_die, dice))),
    "Fudge dice": (read_roll, lambda roll: roll.faces or str(roll.total)),
    "cost": (read_cost, str),
    "ladder word": (read_level, show_level),
    "rank": (read_rank, show_tenths),
    "hours": (read_hours, show_hours),
    "time": (read_time, show_time),
    "whole number": (lambda text: whole(text, "It", -5000), "{:,}".format),
    "exact number": (lambda text: exact(text, "It"), spell),
}


@pytest.mark.parametrize("name", PARSERS)
@given(st.lists(near_misses | st.text(max_size=8), min_size=10, max_size=10))
def test_any_text_is_read_for_good_or_refused_in_a_line(name, texts):
    read, show = PARSERS[name]
    for text in texts:
        try:
            value = read(text)
        except Refused as refusal:
            assert str(refusal) == clean(str(refusal)) and len(str(refusal)) < 250
        else:
            assert read(show(value)) == value


@given(st.lists(st.integers(1, 100)), st.sampled_from([" ", ",", ", ", ";", "  ", "\t"]), st.booleans())
def test_percentile_dice_are_read_as_they_fell(dice, gap, padded):
    assert read_dice(gap.join(f"{die % 100:02}" if padded else str(die) for die in dice)) == dice


@given(st.lists(st.integers(-1, 1), min_size=1, max_size=7), st.sampled_from(["", " ", ","]), st.sampled_from("-−"))
def test_four_fudge_dice_add_up_and_no_other_number_of_them_does(dice, gap, minus):
    typed = gap.join(f"0+{minus}"[die] for die in dice)
    if len(dice) == 4 or dice == [0]:
        assert read_roll(typed).total == sum(dice)
    else:
        with pytest.raises(Refused):
            read_roll(typed)


@given(st.lists(st.integers(1, 99), min_size=1, max_size=3), st.booleans(), st.sampled_from(["/", " / ", "/ "]))
def test_a_cost_keeps_its_prices_however_it_is_spaced(prices, starred, slash):
    cost = read_cost(slash.join(map(str, prices + ["*"] * starred)))
    assert (cost.prices, cost.starred) == (tuple(prices), starred)


@given(st.integers(TERRIBLE, HIGHEST), st.sampled_from([str.upper, str.lower, " {} ".format]))
def test_a_ladder_word_is_read_in_any_case_and_as_its_number(level, typed):
    assert read_level(typed(show_level(level))) == read_level(f"{level:+}") == level


@given(st.integers(0, 9990), st.sampled_from(".,"))
def test_a_rank_is_exact_with_a_point_or_a_comma(tenths, mark):
    typed = f"{tenths // 10}{mark}{tenths % 10}"
    assert (read_rank(typed), exact(typed, "It")) == (tenths, Fraction(tenths, 10))


@pytest.mark.parametrize("key", tuple(SYSTEMS))
@given(st.randoms(use_true_random=True))
def test_a_stats_header_is_known_in_any_case_and_spacing(key, random):
    form = SYSTEMS(key).form.at(blank_state())
    for stat in form.stats:
        header = "".join(random.choice((c.upper(), c.lower())) for c in stat.header)
        assert form.stat_for(split(header.replace(" ", random.choice(("", "  ", "_"))))) == stat


@pytest.mark.parametrize("key", tuple(SYSTEMS))
@given(st.lists(st.tuples(near_misses, near_misses), min_size=10, max_size=10))
def test_any_header_and_value_make_a_cell_that_reads_back_or_are_refused(key, pairs):
    form = SYSTEMS(key).form.at(blank_state())
    for detail, value in pairs:
        cell = None
        with suppress(Refused):
            header = split(clean(f"Bow ({detail})" if len(detail) % 2 else "Bow"))
            cell = form.tidy(Cell(header.name, clean(value) or "1", header.detail))
        if cell and cell.value:
            roles = Roles(form, blank_state())
            again = roles.of(trait_header(Cell(cell.name, "", cell.detail), [roles]), [cell.value]).cell
            assert form.tidy(Cell(again.name, cell.value, again.detail)) == cell
