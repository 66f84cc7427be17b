"""The grid in which the ranks of a skill course are chosen."""

from contextlib import suppress

from msgspec import structs
from textual import events
from textual.message import Message

from xptui.common.refusal import Refused
from xptui.core.seat import Seat
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.commands.courses import Study
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, read_cost
from xptui.systems.spacemaster.rules.courses import most_ranks
from xptui.systems.spacemaster.state import Sheet, Skill, SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of
from xptui.systems.spacemaster.views.sheet import remarks
from xptui.ui.bindings import keys
from xptui.ui.widgets.rows import Rows


class RanksGrid(Rows[str]):
    """A row for each skill, known by its id, or by its name if it is new. Digits type its ranks."""

    BINDINGS = keys(
        "ranks",
        ("right,plus", "more(1)", "", "One rank more. Digits type the number"),
        ("left,minus", "more(-1)", "", "One rank fewer"),
        ("backspace", "rub_out", "", "Rub out the last digit"),
        ("delete", "clear", "", "Take this skill out of the course"),
        ("asterisk", "fill", "most", "As many ranks as fit in the days that are free"),
    )

    class Edited(Message):
        pass

    def __init__(self, seat: Seat, character: str) -> None:
        super().__init__(
            Column("Skill", 12, grow=2, most=30),
            Column("Cost", 7),
            Column("Add", 4, right=True),
            Column("Ranks", 9, right=True),
            Column("DP", 5, right=True),
            Column("Fits", 5, right=True),
            Column("", 8, grow=1, spare=1),
            empty="No skills yet. Press n to add one.",
            across=(2,),
            id="ranks",
        )
        self.seat, self.character = seat, character
        self.studies: dict[str, Study] = {}
        """Replaced at each change and never changed in place, since a quote reads it from another thread."""
        self.study_days: int | None = None
        """In the days that are free, if those were given."""
        self._typing_in: str | None = None
        self.redraw()

    @property
    def sheet(self) -> Sheet:
        return SpaceMaster.of(self.seat.state).sheet(self.character)

    def study(self, key: str) -> Study:
        return self.studies.get(key) or Study(key, 0)

    def skill(self, key: str) -> Skill:
        """As it would be on the sheet."""
        skill, cost = self.sheet.skills.get(key) or Skill(key, key), self.study(key).cost
        return structs.replace(skill, cost=read_cost(cost)) if cost else skill

    def put(self, study: Study) -> None:
        self.studies = self.studies | {study.skill: study}
        self._typing_in = None
        self.redraw(study.skill)
        self.post_message(self.Edited())

    def redraw(self, at: str | None = None) -> None:
        known = sorted(self.sheet.skills.values(), key=lambda skill: skill.name.casefold())
        new = [key for key, study in self.studies.items() if study.cost and key not in self.sheet.skills]
        self.show_lazily([*(skill.id for skill in known), *new], self._skill_row, at=at)

    def _skill_row(self, key: str) -> Row:
        skill, study = self.skill(key), self.study(key)
        had, most = skill.ranks_in(study.specialty), self._most(key)
        return [
            look.strong(skill.name) if study.ranks else skill.name,
            str(skill.cost) if skill.cost else look.warn("none"),
            look.accent(f"+{study.ranks}") if study.ranks else look.NIL,
            f"{had} → {had + study.ranks}" if study.ranks else look.muted(str(had)),
            f"{self._dp(key):,}" if self._dp(key) else "",
            "" if most is None else (look.warn if study.ranks > most else look.info)(str(most)),
            look.join(" ", look.info(study.specialty) if study.specialty else remarks(self.sheet, skill)),
        ]

    def _dp(self, key: str) -> int:
        cost = self.skill(key).cost
        return cost.of(self.study(key).ranks) if cost else 0

    def _most(self, key: str) -> int | None:
        """The ranks of a skill that fit in the free days, beside those chosen in the others."""
        state, cost = self.seat.state, self.skill(key).cost
        if cost and self.study_days is not None:
            others = sum(self._dp(each) for each in self.studies if each != key)
            with suppress(Refused):
                pace, dp = pace_of(state, self.character), dp_of(state, self.character)
                return most_ranks(cost, self.study_days, dp, pace, others)
        return None

    @property
    def _ranks(self) -> int:
        return self.study(self.key or "").ranks

    def _set(self, ranks: int) -> None:
        if self.key:
            self.put(structs.replace(self.study(self.key), ranks=max(0, min(ranks, MAX_RANKS))))

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "0123456789":
            event.stop()
            typed = self._ranks * 10 + int(event.character)
            self._set(typed if self._typing_in == self.key and typed <= MAX_RANKS else int(event.character))
            self._typing_in = self.key

    def on_rows_moved(self) -> None:
        self._typing_in = None

    def on_rows_clicked(self) -> None:
        self.action_more(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.study_days is not None if action == "fill" else super().check_action(action, parameters)

    def action_more(self, ranks: int) -> None:
        self._set(self._ranks + ranks)

    def action_rub_out(self) -> None:
        self._set(self._ranks // 10)
        self._typing_in = self.key

    def action_clear(self) -> None:
        self._set(0)

    def action_fill(self) -> None:
        self._set(self._most(self.key or "") or 0)
