"""An anime party for tests."""

from tests.helpers import add
from xptui.core.actor import Actor
from xptui.core.seat import Seat
from xptui.systems.anime.state import Anime

MIRA = {
    "HP": 30,
    "MP": 10,
    "Strength": 60,
    "Logic": 48,
    "Kendo": 58,
    "Wind Cutter (SF move)": 4,
    "Spark (spell)": "yes",
    **{f"Power {level} (super power)": level for level in (1, 2, 3)},
    **{f"Curse {level} (Bad Thing)": level for level in (1, 2, 3)},
}


def hero(gm, exp=2000, name="Mira", **more):
    return add(gm, name, anime={"Exp": exp} | MIRA | more)


def sheet(seat, character):
    return Anime.of(seat.state).sheet(character)


def trait(seat, character, name):
    return next((each for each in sheet(seat, character).everything() if each.name == name), None)


def player(gm, character):
    return Seat(gm.campaign, Actor("player", "Ann", character))
