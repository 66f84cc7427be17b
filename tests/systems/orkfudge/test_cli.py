import json

import pytest


@pytest.mark.parametrize(
    ("words", "ep"),
    [
        (("--from", "Fair", "--to", "Great"), 6),
        (("--from", "fair", "--to", "GREAT", "--virtue", "Good"), 8),
        (("--from", "Fair", "--to", "Great", "--attribute"), 18),
        (("--from", "Superb", "--to", "Legendary", "--virtue", "Superb"), 18),
        (("--from", "Terrible", "--to", "Legendary 4th"), 163),
    ],
)
def test_a_raise_is_priced(cli, words, ep):
    assert json.loads(cli("quote", "raise", *words, "--json").stdout)["ep"] == ep


def test_the_working_shows_each_step(cli):
    assert cli("quote", "raise", "--from", "Great", "--to", "Legendary", "--virtue", "Superb").stdout.splitlines() == [
        "Great → Superb      8 EP",
        "Superb → Legendary  16 + 2 above the Virtue = 18 EP, with the GM's permission",
        "Total               26 EP",
        "Raising the Virtue to Legendary first saves 2 EP: 72 for both, against 74 if it comes later.",
    ]


@pytest.mark.parametrize(("to", "cause"), [("Awesome", "not on the ladder"), ("Poor", "no higher than Fair")])
def test_a_bad_level_is_refused(cli, to, cause):
    result = cli("quote", "raise", "--from", "Fair", "--to", to)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
