"""The least that a system can be: characters earn stars. Its test registers it, in a process of its own."""

from functools import partial

from msgspec import Struct

from xptui.cli_common.registry import AwardOption, SystemCli
from xptui.common.numbers import whole
from xptui.core.command import Command
from xptui.core.event import CharacterEvent, Line
from xptui.core.reward import Reward
from xptui.core.sheet_form import Cell, SheetForm, Stat
from xptui.core.state import SystemState
from xptui.core.system import System
from xptui.core.views.fields import Field
from xptui.core.views.lists import Column, SheetView
from xptui.core.views.system_views import SystemViews
from xptui.core.views.wizard_step import Step
from xptui.serve.web.page import SystemPages
from xptui.ui.system_ui import SystemUI


class Sheet(Struct):
    stars: int = 0
    talents: dict[str, Cell] = {}


class Tiny(SystemState[Sheet]):
    key = "tiny"
    title = "Tiny"
    sheet_type = Sheet


class TinyForm(SheetForm):
    state_type = Tiny
    stats = (Stat.number("stars", "Stars", "Earned at the end of a run."),)
    trait = "talent"
    trait_type = Cell
    trait_fields = ("name", "value", "detail")
    example = Cell("Juggling", "fair")
    trait_hint = "Any word."

    def traits_on(self, sheet):
        return sheet.talents

    def read_trait(self, cell):
        return cell

    def show_trait(self, trait):
        return trait


class StarsEarned(CharacterEvent, tag="tiny.StarsEarned", frozen=True):
    public = True
    stars: int

    def apply(self, state):
        Tiny.open(state, self.character).stars += self.stars

    def describe(self, state):
        return Line(f"earned {self.stars} stars", (), self.character)


class AwardStars(Command, frozen=True):
    stars: int

    def decide(self, decision):
        for character in decision.ended.present:
            if not decision.state.character(character).retired:
                decision.emit(StarsEarned(character, self.stars))


class Stars(Reward):
    unit = "stars"
    most = 9

    def give(self, decision, amounts, reason, deed):
        for character, stars in amounts.items():
            decision.emit(StarsEarned(character, stars))

    def held(self, state, character):
        return Tiny.of(state).sheet(character).stars


class TinySystem(System):
    reward = Stars
    form = TinyForm()
    events = (StarsEarned,)


class StarsStep(Step):
    title = "Stars"

    def fields(self, state, present):
        return [Field("stars", "Stars for everyone", needed=True)]

    def awards(self, values, state, present):
        return [AwardStars(whole(values["stars"], "The number of stars", 1, 9, "stars"))]


class TinyViews(SystemViews):
    def sheet(self, state, character):
        sheet = Tiny.of(state).sheet(character)
        rows = {id: (cell.name, cell.value) for id, cell in sheet.talents.items()}
        return SheetView([f"{sheet.stars} stars"], (Column("Talent", grow=1), Column("Level")), rows)

    def award_steps(self):
        return [StarsStep()]


load_system, load_views, load_screens, load_pages = TinySystem, TinyViews, SystemUI, SystemPages
load_cli = partial(SystemCli, award=AwardOption("--stars", "Stars."))
