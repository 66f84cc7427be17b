"""What the dice did: for one character, die by die, and for the party, before and after."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from xptui.common.key_names import tab_key
from xptui.common.numbers import Tenths, show, show_tenths
from xptui.common.refusal import require
from xptui.common.text import count
from xptui.core.calendar import RunEnded
from xptui.core.corrector import of_kind
from xptui.core.journal.wording import Ledger
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import PickView
from xptui.core.views.styled import Styled
from xptui.systems.percentile.events.rolls import Die, RollsMade, SkillRolled, skill_name
from xptui.systems.percentile.rules.roll import show_die


def dice_line(dice: Iterable[Die]) -> look.Text:
    """`71>30 +.2` beat its target; `32≤32` did not."""
    return look.join(*map(_die, dice), gap="  ")


def _die(die: Die) -> Styled:
    value, target = show_die(die.value), show(die.target)
    gain = look.good(f"{look.GLUE}+{show_tenths(die.gain).removeprefix('0')}") if die.gain else ""
    if die.value > die.target:
        return look.join(look.strong(value), look.muted(f">{target}"), gain)
    return look.join(look.muted(f"{value}≤{target}"), gain, look.muted(f"{look.GLUE}tenth" if die.gain else ""))


def _change(before: Tenths, after: Tenths) -> look.Text:
    if after == before:
        return look.muted(show_tenths(before))
    return look.join(look.muted(f"{show_tenths(before)}→"), look.strong(look.good(show_tenths(after))))


def character_result(state: State, made: RollsMade, width: int) -> Iterator[look.Text]:
    """A line for each skill, with its dice beside it."""
    yield _headline(state, made.character, made.skills)
    names = [skill_name(state, made.character, rolled.skill, rolled.name) for rolled in made.skills]
    changes = [look.join(_change(rolled.before.rank, rolled.after.rank)) for rolled in made.skills]
    ranks = max(each.cell_length for each in changes)
    spare = width - ranks - 3 - max(look.join(dice_line(rolled.dice())).cell_length for rolled in made.skills)
    room = min(max(map(cell_len, names)), max(width // 3, spare))
    for name, change, rolled in zip(names, changes, made.skills, strict=True):
        line = look.join(_fitted(name, room), " ", change.truncate(ranks, pad=True))
        failures = [look.muted(f"({count(rolled.after.failures, 'failure')})")] if rolled.after.failures else []
        for die in (*map(_die, rolled.dice()), *failures):
            if line.cell_length + 2 + die.cell_length > width:
                yield line
                line = Styled(" " * (room + 1 + ranks))
            line = look.join(line, "  ", die)
        yield line


def _fitted(name: str, width: int) -> Styled:
    return Styled(name).truncate(width, ellipsis=True, pad=True)


def _since_the_run_ended(ledger: Ledger) -> dict[int, RollsMade | RunEnded]:
    """The end of the run and the rolls that are not undone, by entry, oldest first."""
    found: dict[int, RollsMade | RunEnded] = {}
    for number in ledger.find():
        events = () if ledger.is_undone(number) else ledger.events(number)
        found.update((number, event) for event in events if isinstance(event, RollsMade | RunEnded))
        if isinstance(found.get(number), RunEnded) or len(ledger) - number > 1000:
            break
    return dict(reversed(found.items()))


def latest_rolls(ledger: Ledger, character: str) -> tuple[int, RollsMade] | None:
    """Since the run ended, with their entry."""
    made = reversed(_since_the_run_ended(ledger).items())
    return next(((n, each) for n, each in made if isinstance(each, RollsMade) and each.character == character), None)


def entries_to_correct(seat: Seat) -> PickView[int]:
    options: dict[int, list[look.Text]] = {
        number: [
            _headline(seat.state, each.character, each.skills)
            if isinstance(each, RollsMade)
            else f"The end of run {each.run.number}: who was there, and the awards"
        ]
        for number, each in _since_the_run_ended(seat.ledger).items()
    }
    require(options, "Nothing has been rolled yet.")
    return PickView("Correct what?", options)


def party_summary(seat: Seat, width: int) -> Iterator[look.Text]:
    state, made = seat.state, of_kind(_since_the_run_ended(seat.ledger).values(), RollsMade)
    if not made:
        yield look.muted(
            "Nothing has been rolled yet."
            + (f" Press {tab_key('awards', 'a')} to end a run." if seat.actor.is_gm else "")
        )
        return
    by_character: dict[str, list[SkillRolled]] = {}
    for each in made:
        by_character.setdefault(each.character, []).extend(each.skills)
    if len(by_character) > 1:
        totals = (look.figure(look.glued(state.name_of(id)), _total(each)) for id, each in by_character.items())
        yield from (look.join(*totals, gap="  "), "")
    longest = max(cell_len(rolled.name) for skills in by_character.values() for rolled in skills)
    across = max(1, width // (min(longest, width // 3) + 10))
    room = min(width // across - 3, longest + 9)
    for character, skills in by_character.items():
        yield _headline(state, character, skills)
        first = {rolled.skill: rolled for rolled in reversed(skills)}
        last = {rolled.skill: rolled for rolled in skills}
        cells = []
        for id, rolled in sorted(last.items(), key=lambda pair: first[pair[0]].before.rank - pair[1].after.rank):
            change = look.join(_change(first[id].before.rank, rolled.after.rank))
            name = _fitted(skill_name(state, character, id, rolled.name), room - max(7, change.cell_length))
            cells.append(look.join("  ", name, " ", change.pad_right(max(0, 7 - change.cell_length))))
        yield from (look.join(*cells[at : at + across]) for at in range(0, len(cells), across))
        yield ""


def _total(skills: Iterable[SkillRolled]) -> Styled:
    return look.strong(look.good(f"+{show_tenths(sum(rolled.gain for rolled in skills))}"))


def _headline(state: State, character: str, skills: Iterable[SkillRolled]) -> look.Text:
    skills = list(skills)
    dice = sum(len(streak.dice) for rolled in skills for streak in rolled.streaks)
    gain = _total(skills)
    return look.join(
        look.strong(state.name_of(character)), gain, look.muted(f"on {count(dice, 'die', 'dice')}"), gap=" "
    )
