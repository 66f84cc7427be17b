"""How the characters have grown. Each view has a list to choose from, a chart, and a table of the figures."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.core.growth.reading import ALL_RUNS, Growth
from xptui.core.registry import SYSTEMS
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.growth import character, pace, parts, party, trait
from xptui.core.views.growth.parts import GrowthView, Table
from xptui.core.views.lists import NO_PARTY
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import in_background
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.chart import ChartPanel
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_VIEWS = ("Trait", "Character", "Party", "Pace")
_TAB = 14
"""The width of a view's name in the line of views."""


class GrowthPage(Page):
    DEFAULT_CSS = stylesheet("growth")
    BINDINGS = keys(
        "growth",
        ("enter", "enter", "open", "Go to the table; there, open a step's entry, a trait or a character"),
        ("1", "view('Trait')", "", "Show one trait, step by step"),
        ("2", "view('Character')", "", "Show one character's gains and luck"),
        ("3", "view('Party')", "", "Show the party side by side, and who is behind"),
        ("4", "view('Pace')", "", "Show the pace of awards beside what the rules suggest"),
        ("right_square_bracket", "next(1)", "next character", "Show the next character"),
        ("left_square_bracket", "next(-1)", "", "Show the character before"),
        ("slash", "find", "find", "Find a trait by part of its name"),
        ("w", "runs", "which runs", "Choose a span of runs"),
        ("v", "days", "by day", "Draw the trait over game days, or over runs"),
        ("right", "turn(1)", "system", "Show the next system"),
        ("left", "turn(-1)", "", "Show the system before"),
        ("escape", "back", "", "Back out"),
    )
    RULES = parts.RULES

    def __init__(self) -> None:
        super().__init__()
        self.views = Prose(id="views")
        self.choices: Rows[str] = Rows(id="choices", classes="panel", on_move=self._chose, click_enters=True)
        self.chart = ChartPanel(id="chart", classes="panel")
        self.figures: Rows[str] = Rows(id="figures", classes="panel", on_move=self._moved, click_enters=True)
        self.growth: Growth | None = None
        self.view, self.system, self.span, self.by_day = "Character", "", ALL_RUNS, False
        self.chosen = {"Trait": "", "Party": "awards", "Pace": pace.EVERYONE}

    def body(self) -> ComposeResult:
        yield self.views
        yield Panel(self.choices, self.chart, self.figures, id="body")

    @property
    def who(self) -> str | None:
        """The chosen character, if this seat may read their steps, or else the first whose steps it may."""
        actor, wanted = self.seat.actor, self.app.chosen
        if wanted in self.state.characters and actor.runs(wanted):
            return wanted
        known = self.growth.characters if self.growth else []
        return next((each.id for each in known if actor.runs(each.id)), actor.first)

    def show(self, state: State) -> None:
        if asked := self.app.chosen_trait:
            self.app.chosen_trait, (self.system, id) = None, asked
            self.view, self.chosen["Trait"] = ("Trait", id) if id else ("Character", "")
            self.set_focus(self.choices)
        if self.system not in state.systems:
            self.system = next(key for key in state.systems if state.in_play(key))
        seat, system, span = self.seat, self.system, self.span
        if growth := Growth.at_hand(seat, system, span):
            self._take(growth)
            return
        if self.growth:
            self._show_all()
        else:
            self._show_views()
            self.chart.show([look.muted("Reading the ledger…")], parts.NO_CHART)
        in_background(self, lambda: Growth.of(seat, system, span), self._take)

    def _take(self, growth: Growth | Refused) -> None:
        if isinstance(growth, Refused):
            self.show_refusal(growth)
        elif (growth.system, growth.span) == (self.system, self.span):
            self.growth = growth
            self._show_all()

    def _show_all(self) -> None:
        self._show_views()
        if not (growth := self.growth):
            return
        who = self.who or ""
        if self.view == "Trait":
            choices = trait.trait_list(growth, who)._replace(title=self.state.name_of(who) if who else "Traits")
        elif self.view == "Character":
            choices = character.character_list(growth, own=True)
        else:
            choices = party.measures(growth) if self.view == "Party" else pace.pace_list(growth)
        at = self.chosen.get(self.view, who)
        if self.view == "Trait" and at not in choices.keys:
            at = trait.most_grown(growth, who)
        _fill(self.choices, choices, at if at in choices.keys else next(iter(choices.keys), None))
        self._show_chosen()
        self.refresh_bindings()

    def _show_views(self) -> None:
        tabs = (
            look.styled(f" {at} {name} ", "chosen")
            if name == self.view
            else look.join(" ", look.accent(str(at)), f" {name}")
            for at, name in enumerate(_VIEWS, 1)
        )
        systems = self.state.systems
        place = f" {systems.index(self.system) + 1}/{len(systems)}" if len(systems) > 1 else ""
        system = look.info(SYSTEMS(self.system).title + place)
        self.views.show([look.join(*(each.truncate(_TAB, pad=True) for each in tabs), system)])
        self.update_classes({f"-{name.lower()}": name == self.view for name in _VIEWS})

    def _show_chosen(self, at: str | None = None) -> None:
        view = self._view()
        _title(self.chart, view.title)
        self.chart.show(view.summary, view.chart)
        _fill(self.figures, view.table, self.app.chosen or self.who if self.view == "Party" else at)

    def _view(self) -> GrowthView:
        growth, who, key = self.growth, self.who, self.choices.key
        assert growth is not None
        if self.view == "Party":
            return party.party_view(growth, key or "awards", self.app.chosen or who)
        if self.view == "Pace":
            return pace.pace_view(growth, key or pace.EVERYONE)
        if not who:
            return GrowthView.saying("Growth", NO_PARTY)
        if self.view == "Trait" and (shown := growth.traits(who).get(key or "")):
            return trait.trait_view(growth, who, shown, self.by_day)
        return character.character_view(growth, who)

    def _chose(self) -> None:
        if key := self.choices.key:
            if self.view == "Character":
                self.app.chosen = key
            else:
                self.chosen[self.view] = key
            self._from_the_top()
            self._show_chosen()

    def _moved(self) -> None:
        if self.view == "Party":
            self.app.chosen = self.figures.key
            self._show_chosen()

    def _from_the_top(self) -> None:
        self.figures.show({})

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.views and (at := event.screen_x // _TAB) < len(_VIEWS):
            self.action_view(_VIEWS[at])

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "turn", len(self.state.systems) > 1, ""
        yield "days next find runs", self.growth is not None, "The ledger is still being read."
        yield "days next", self.view == "Trait", f"That is for one trait. Press {key_for('growth.view', '1', 'Trait')}."
        yield "enter", self.figures.key is not None and not (self.view == "Pace" and self.focused is self.figures), ""

    def action_view(self, name: str) -> None:
        self.view = name
        self.set_focus(self.choices)
        self._from_the_top()
        self._show_all()

    def action_turn(self, by: int) -> None:
        systems = self.state.systems
        self.system = systems[(systems.index(self.system) + by) % len(systems)]
        self._from_the_top()
        self.show(self.state)

    def action_next(self, by: int) -> None:
        """On the trait of the same name, if they have it."""
        assert self.growth is not None
        ids, who = character.character_list(self.growth, own=True).keys, self.who or ""
        if ids:
            shown = self.growth.traits(who).get(self.choices.key or "")
            self.app.chosen = ids[(ids.index(who) + by) % len(ids) if who in ids else 0]
            traits = self.growth.traits(self.app.chosen).values()
            self.chosen["Trait"] = next((each.id for each in traits if shown and each.name == shown.name), "")
            self.action_view("Trait")

    def action_days(self) -> None:
        self.by_day = not self.by_day
        self._show_chosen()

    def action_enter(self) -> None:
        growth, key = self.growth, self.figures.key
        if self.focused is not self.figures:
            self.set_focus(self.figures)
        elif growth and key and self.view == "Trait":
            entry = growth.traits(self.who or "")[self.choices.key or ""].steps[int(key)].entry
            if self.seat.ledger.record(entry):
                self.app.chosen_entry = entry
                self.app.action_go("ledger")
            else:
                self.app.say(look.muted("That entry is not in your ledger."))
        elif key and self.view == "Character":
            self.chosen["Trait"] = key
            self.action_view("Trait")
        elif self.seat.actor.runs(key):
            self.app.chosen = key
            self.action_view("Character")
        else:
            self.app.say(look.muted("Only its player and the GM see a character's history."))

    def action_back(self) -> None:
        if self.focused is self.figures:
            self.set_focus(self.choices)
        else:
            super().action_back()

    async def action_runs(self) -> None:
        from xptui.ui.widgets.form import Form

        if self.growth and (span := await self.app.ask(Form(*parts.runs_form(self.growth)))):
            self.span = span
            self._from_the_top()
            self.show(self.state)

    async def action_find(self) -> None:
        from xptui.ui.widgets.pick import Pick

        if self.growth and self.who:
            traits = trait.trait_list(self.growth, self.who)
            options = {
                id: [trait.name_of(each), trait.today(each)] for id, each in self.growth.traits(self.who).items()
            }
            if id := await self.app.ask(Pick("Which trait?", options, traits.columns)):
                self.chosen["Trait"] = id
                self.action_view("Trait")


def _fill(rows: Rows[str], table: Table, at: str | None) -> None:
    _title(rows, table.title)
    rows.empty = table.empty
    rows.show_lazily(table.keys, table.row, table.columns, at)


def _title(panel: Widget, title: str) -> None:
    panel.border_title = content(title)
