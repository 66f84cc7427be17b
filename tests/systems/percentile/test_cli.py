import json
from fractions import Fraction

import pytest


@pytest.fixture
def quote(cli):
    return lambda words: cli("quote", *words.split())


def test_a_lesson_shows_its_working(quote):
    assert "300 − 15 × 8 = 180 min" in quote("lesson --student 3 --teacher 8 --teaching 4").output


def test_a_lesson_as_json(quote):
    result = quote("lesson --student 3.4 --teacher 7.3 --teaching 2.5 --danger 4 --json")
    assert json.loads(result.output) == {"minutes": 219, "bonus": "17.5", "mishap": 24}


def test_odds_as_json(quote):
    figures = json.loads(quote("odds --rank 4.5 --rolls 1 --xpm 5 --lvf 47 --json").output)
    assert (figures["target"], figures["expected_gain"]) == ("35.3", "0.09")
    assert figures["distribution"] == {"0.0": "0.35", "0.1": "0.4", "0.2": "0.25"}


def test_long_odds_stay_exact(quote):
    figures = json.loads(quote("odds --rank 3 --rolls 48 --json").output)
    chances = {Fraction(gain): Fraction(chance) for gain, chance in figures["distribution"].items()}
    assert sum(chances.values()) == 1
    assert sum(gain * chance for gain, chance in chances.items()) == Fraction(figures["expected_gain"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lesson --student 6 --teacher 2.9 --teaching 0", "at least half the student's rank: 3, not 2.9"),
        ("lesson --student six --teacher 3 --teaching 0", "--student is a number"),
        ("lesson --student 3 --teacher 3 --teaching 0 --danger 11", "--danger is a whole number from 1 to 10"),
        ("lesson --student 3 --teacher 3 --teaching 0 --class-size 0", "--class-size"),
        ("lesson --student 3 --teaching 2", "needs a teacher"),
        ("odds --rank 3 --rolls 1000000", "from 0 to 1,000"),
        ("odds --rank 3 --rolls 1 --failures 10", "from 0 to 9"),
    ],
)
def test_bad_input_names_its_cause(quote, words, cause):
    result = quote(words)
    assert result.exit_code != 0
    assert cause in result.stderr
