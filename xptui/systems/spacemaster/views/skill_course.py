"""Choosing the ranks of a skill course."""

from contextlib import suppress

from msgspec import structs

from xptui.common import text
from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.core.seat import Seat
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column, Row
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, read_cost
from xptui.systems.spacemaster.rules.courses import most_ranks
from xptui.systems.spacemaster.sheet_form import read_specialty
from xptui.systems.spacemaster.state import Sheet, Skill, SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of, study_days_in
from xptui.systems.spacemaster.views.quote import earned_in, read_free
from xptui.systems.spacemaster.views.sheet import remarks

COLUMNS = (
    Column("Skill", 12, grow=2, most=30),
    Column("Cost", 7),
    Column("Add", 4, right=True),
    Column("Ranks", 9, right=True),
    Column("DP", 5, right=True),
    Column("Fits", 5, right=True),
    Column("", 8, grow=1, spare=1),
)
_UNNAMED = "to be named"
"""Stands in for a specialty in the quote, which does not depend on it. Enter asks for the real one."""


class SkillChoice:
    """A row for each skill, known by its id, or by its name if it is new."""

    def __init__(self, seat: Seat, character: str) -> None:
        self.free = Field("free", "Days free", placeholder="any", note=self._what_fits)
        self.seat, self.character = seat, character
        self.studies: dict[str, Study] = {}
        """Replaced at each change and never changed in place, since a quote reads it from another thread."""
        self.study_days: int | None = None
        """In the days that are free, if those were given."""

    @property
    def sheet(self) -> Sheet:
        return SpaceMaster.of(self.seat.state).sheet(self.character)

    def study(self, key: str) -> Study:
        return self.studies.get(key) or Study(key, 0)

    def skill(self, key: str) -> Skill:
        """As it would be on the sheet."""
        skill, cost = self.sheet.skills.get(key) or Skill(key, key), self.study(key).cost
        return structs.replace(skill, cost=read_cost(cost)) if cost else skill

    @property
    def keys(self) -> list[str]:
        known = sorted(self.sheet.skills.values(), key=lambda skill: text.alphabetical(skill.name))
        new = [key for key, study in self.studies.items() if study.cost and key not in self.sheet.skills]
        return [*(skill.id for skill in known), *new]

    def put(self, study: Study) -> None:
        self.studies = self.studies | {study.skill: study}

    def set_free(self, free: str) -> None:
        try:
            self.study_days = study_days_in(self.seat.state, read_free(free, self.seat.state))
        except Refused:
            self.study_days = None

    def row(self, key: str) -> Row:
        skill, study = self.skill(key), self.study(key)
        had, most = skill.ranks_in(study.specialty), self.most(key)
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

    def most(self, key: str) -> int | None:
        """The ranks of a skill that fit in the free days, beside those chosen in the others."""
        state, cost = self.seat.state, self.skill(key).cost
        if cost and self.study_days is not None:
            others = sum(self._dp(each) for each in self.studies if each != key)
            with suppress(Refused):
                pace, dp = pace_of(state, self.character), dp_of(state, self.character)
                return most_ranks(cost, self.study_days, dp, pace, others)
        return None

    def _what_fits(self, free: str) -> str:
        if not free:
            return "Give them to see how many ranks fit"
        days, xp = earned_in(self.seat.state, self.character, free)
        return f"{text.count(days, 'study day')}: the ranks below, or {xp:,} XP"

    @property
    def _needs_specialty(self) -> bool:
        return SpaceMaster.of(self.seat.state).rules.specialty == "required"

    def command(self, values: Values) -> TrainSkills:
        if values["free"]:
            read_free(values["free"], self.seat.state)
        chosen = [each for each in self.studies.values() if each.ranks]
        require(chosen, "Move to a skill and type the ranks to gain. A course may hold several skills.")
        if self._needs_specialty:
            chosen = [structs.replace(each, specialty=each.specialty or _UNNAMED) for each in chosen]
        return TrainSkills(self.character, tuple(chosen))

    def incomplete(self) -> str | None:
        """A chosen skill that still needs its cost or its specialty."""
        for key, study in self.studies.items():
            if study.ranks and (not self.skill(key).cost or (self._needs_specialty and not study.specialty)):
                return key
        return None

    def details(self, key: str | None) -> FormView[Study]:
        """Asks for all that a row needs, or for a new row."""
        skill, study = (self.skill(key), self.study(key)) if key else (None, Study("", 0))
        fields = [] if skill else [Field("skill", "Skill", needed=True)]
        cost = str(skill.cost or "") if skill else ""
        fields += [
            Field("cost", "Cost", cost, needed=True, note=lambda _: "such as 5, 1/2, 1/2/2 or 2/*"),
            Field("ranks", "Ranks to gain", str(study.ranks or ""), needed=True),
            Field(
                "specialty",
                "Specialty",
                study.specialty,
                needed=self._needs_specialty,
                placeholder="one ship or one weapon" + ("" if self._needs_specialty else ", if the ranks are for that"),
                suggest=list(skill.specialties) if skill else (),
            ),
        ]
        return FormView(skill.name if skill else "New skill", fields, lambda values: self._read(key, values))

    def _read(self, key: str | None, values: Values) -> Study:
        if key is None:
            name = text.name(values["skill"], "skill's name", "skill")
            key = text.find(name, self.keys, lambda each: self.skill(each).name) or name
        cost, ranks = read_cost(values["cost"]), whole(values["ranks"], "The number of ranks", 0, MAX_RANKS, "ranks")
        specialty = read_specialty(values["specialty"]) if values["specialty"] or self._needs_specialty else ""
        return Study(key, ranks, str(cost), specialty)
