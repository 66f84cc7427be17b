import json

import pytest

PILOT = ("course", "--cost", "1/2", "--ranks", 16, "--dp", 34, "--factor", 0.1)


def figures(cli, *words):
    result = cli("quote", *words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_course_is_quoted_with_its_working(cli):
    lines = cli("quote", *PILOT).stdout.splitlines()
    assert lines[0] == "16 ranks at 1/2  1 + 2 + 6 × 14 = 87 DP"
    assert lines[-1] == "187 study days, 38 weeks: 261 calendar days from a Monday."


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (PILOT, {"dp": 87, "ratio": "2.56", "years": "0.512", "days": 187, "weeks": 38, "calendar_days": 261}),
        ((*PILOT, "--campaign-level", 1), {"days": 561}),
        ((*PILOT, "--study-days", 7, "--multiplier", 1), {"days": 63, "weeks": 9}),
        ("course --cost 1/2 --ranks 3 --cost 5 --ranks 2 --dp 34 --factor 0.1", {"dp": 29, "days": 63, "weeks": 13}),
        ("course --cost 1/2 --free 261 --dp 34 --factor 0.1", {"ranks": 16, "days": 187}),
        ("course --cost 1/2 --free 260 --dp 34 --factor 0.1", {"ranks": 15}),
        ("course --cost 20 --free 2 --dp 34 --factor 0.1", {"ranks": 0, "dp": 0, "days": 0, "weeks": 0}),
        ("level --xp 63,500 --to 7 --factor 0.134 --campaign-level 2", {"xp": 26_500, "days": 130, "weeks": 26}),
        ("level --xp 0 --gain 30000 --factor 0.1 --campaign-level 1", {"days": 219, "level": 3}),
        ("level --xp 10000 --free 14 --factor 0.1", {"xp": 4_109, "days": 10}),
    ],
)
def test_the_figures(cli, words, expected):
    found = figures(cli, *(words.split() if isinstance(words, str) else words))
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("course --cost 1//2 --ranks 2 --dp 34 --factor 0.1", "“1//2” is not a cost. Use a form such as 5, 1/2"),
        ("course --cost 1/2 --ranks 2 --dp 0 --factor 0.1", "DP per level is a whole number from 1 to 999"),
        ("course --cost 1/2 --ranks 0 --dp 34 --factor 0.1", "ranks is a whole number from 1 to 999"),
        ("course --cost 1/2 --dp 34 --factor 0.1", "Give --ranks for each --cost"),
        ("course --cost 1/2 --ranks 2 --dp 34 --factor nan", "factor is a number from 0.01 to 10"),
        ("level --xp 63500 --to 5 --factor 0.1", "already level 5. Choose level 6 or higher"),
        ("level --xp -1 --to 5 --factor 0.1", "XP is a whole number from 0"),
        ("level --xp 0 --factor 0.1", "Give one of --to LEVEL"),
        ("level --xp 0 --to 1 --factor 0.1 --campaign-level 0", "campaign level is a whole number from 1"),
    ],
)
def test_bad_input_names_the_cause_and_what_would_do(cli, words, message):
    result = cli("quote", *words.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
