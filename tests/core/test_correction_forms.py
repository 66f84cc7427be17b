from pathlib import Path
from shutil import copy

import pytest

from tests.helpers import add, begin, cells, run, sample, seat_at
from tests.systems.percentile.training import game, plan, school, settle
from tests.ui.test_corrections import evenings, exp, rank
from xptui.common.refusal import Refused
from xptui.core.awards import Award
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.corrector import of_kind
from xptui.core.departures import Depart, Replace
from xptui.core.event import dice_of
from xptui.core.journal.corrections import KEEP_THEM, as_made
from xptui.core.journal.undo import Undo
from xptui.core.journal.wording import Filter
from xptui.core.party import EditCharacter
from xptui.core.state import Departure
from xptui.core.views.correction import Correction
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.commands.spending import SetHp
from xptui.systems.anime.state import Anime
from xptui.systems.percentile.commands.training_dice import GM_TYPES
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.events.training import MishapMet, Trained
from xptui.systems.percentile.state import Percentile
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills
from xptui.systems.spacemaster.state import SpaceMaster

FORMATS = [
    *(("--format", each) for each in ("json", "csv", "md", "html")),
    *(("--ledger", "--format", each) for each in ("json", "csv", "md")),
    ("--recap",),
]


def filled(correction, **by_label):
    fields = correction.form.fields
    return correction.form.read({f.key: f.read(by_label.get(f.label, f.to_type(f.value))) for f in fields})


def test_every_entry_of_the_sample_that_has_a_command_opens_and_as_it_stands_changes_nothing():
    gm, opened = sample(), {}
    for number in gm.ledger.find():
        try:
            kind = type(as_made(gm.campaign.history, number))
        except Refused:
            continue
        if opened.setdefault(kind, 0) < 4 and (kind is not AdvanceDays or dice_of(gm.ledger.events(number))):
            opened[kind] += 1
            assert not gm.preview(filled(Correction(gm, number))).lines, number
    assert len(opened) >= 8


@pytest.fixture
def miras():
    gm = evenings(1)
    return gm, Correction(gm, list(gm.ledger.find(Filter(gm.state.named("Mira").id, kind="rolls")))[-1])


def dice(gm, correction, skill="Sword"):
    [made] = of_kind(gm.ledger.events(correction.entry), RollsMade)
    return [die.value for each in made.skills if each.name == skill for die in each.dice()]


@pytest.mark.parametrize(
    ("text", "fallen", "tenths"),
    [
        ("71=17", [17, 32, 33], 32),
        ("17 x x", [17, 32, 33], 32),
        ("71=- 33=00", [32, 100], 33),
        ("exp 32 33", [32, 33], 32),
        ("exp - 32 33", [32, 33], 32),
        ("", [], 30),
    ],
)
def test_a_line_of_dice(miras, text, fallen, tenths):
    gm, correction = miras
    gm.run(filled(correction, Sword=text))
    assert (dice(gm, correction), rank(gm)) == (fallen, tenths)


def test_a_new_throw_leaves_the_other_dice(miras):
    gm, correction = miras
    gm.run(filled(correction, Sword="71=n"))
    assert dice(gm, correction)[0] != 71 and dice(gm, correction)[1:] == [32, 33]


def test_a_roll_moves_to_another_skill(miras):
    gm, correction = miras
    archery = dice(gm, correction, "Archery")
    run(gm, filled(correction, Sword="exp 71 32", Archery="exp x x x 99"), "Yes")
    assert (dice(gm, correction), dice(gm, correction, "Archery")) == ([71, 32], [*archery, 99])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("17", "1 die, for 3 rolls"), ("exp 17 33", "Put a -"), ("70=17", "just once"), ("71=101", "1 to 100")],
)
def test_a_line_that_could_mean_two_things_is_refused(miras, text, cause):
    with pytest.raises(Refused, match=cause):
        filled(miras[1], Sword=text)


def test_one_share_of_an_award_and_its_reason():
    gm = evenings(1)
    before = exp(gm)
    gm.run(filled(Correction(gm, 7), **{"  Bram": "60", "  reason": "Beat two trolls"}))
    assert exp(gm) == [before[0] + 10, *before[1:]] and "two trolls" in gm.ledger.record(7).summary


def test_a_value_typed_on_a_sheet_is_corrected_under_later_gains(gm):
    mira = add(gm, "Mira", percentile={"Sword": 3, "Axe": 1}, anime={"Exp": 5})
    sheets = {"percentile": cells({"Sword": 8, "Axe": "", "Bow": 2}), "anime": cells({"Exp": 400})}
    number = gm.run(EditCharacter(mira, sheets=sheets)).record.n
    gm.run(Award("anime", (mira,), 7, "A pun"))
    bow = Percentile.of(gm.state).sheet(mira).skill_named("Bow").id
    gm.run(filled(Correction(gm, number), Sword="4", Exp="40", Bow="2.5"))
    assert (rank(gm), exp(gm), Percentile.of(gm.state).sheet(mira).skills[bow].rank) == (40, [47], 25)


def climbing(*answers, weeks=1):
    s = school(rolls="as earned")
    settle(s.gm, plan("Climbing", s.mira, 120, danger=1))
    number = run(s.gm, AdvanceDays(7), GM_TYPES, *answers).record.n
    for _ in range(weeks - 1):
        run(s.gm, AdvanceDays(7), GM_TYPES, "90 " * 6)
    return s, Correction(s.gm, number)


def test_a_mishap_die_that_was_mistyped():
    s, correction = climbing("91 01 93 94 95 96", "A fall", "0")
    assert not s.gm.preview(filled(correction)).lines
    s.gm.run(filled(correction, **{"Mira Voss: mishaps": "01=92"}))
    events = s.gm.ledger.events(correction.entry)
    dice = of_kind(events, Trained)[0].dice
    assert not of_kind(events, MishapMet) and (len(dice), dice[:2], dice[-2:]) == (6, (91, 92), (95, 96))


def test_a_mishap_that_was_missed_asks_for_its_effect():
    s, correction = climbing("91 92 93 94 95 96")
    command = filled(correction, **{"Mira Voss: mishaps": "96=01"})
    assert any("mishap" in str(line) for line in s.gm.preview(command).lines)
    run(s.gm, command, "A fall", "3")
    assert game(s.gm).sheet(s.mira).mishap.effect == "A fall"


def test_a_die_that_was_rolled_as_it_was_earned_is_corrected_under_later_weeks():
    s, correction = climbing("90 " * 6, weeks=2)
    field, later = correction.form.fields[-1], s.gm.ledger.events(correction.entry + 1)
    before = rank(s.gm, "Mira Voss", "Climbing")
    s.gm.run(filled(correction, **{field.label: "01 " * len(field.value.split())}))
    assert rank(s.gm, "Mira Voss", "Climbing") < before and s.gm.ledger.events(correction.entry + 1) == later


def test_the_recap_and_the_exports_have_the_corrected_figures(cli, folder):
    gm = begin("anime", library=folder)
    mira = add(gm, "Mira")
    gm.run(Award("anime", (mira,), 7171, "A prize"))
    gm.run(EndRun(1, (mira,)))
    gm.run(filled(Correction(gm, 3), Exp="555"))
    for how in FORMATS:
        text = cli("export", "test", *how).output
        assert "555" in text, how
        assert "7171" not in text.replace(",", "") or ("--ledger" in how and "Was: earned 7,171" in text), how


def test_an_award_goes_to_someone_else(gm):
    mira, tobin = add(gm, "Mira"), add(gm, "Tobin")
    number = gm.run(Award("anime", (mira,), 30, "A pun")).record.n
    gm.run(filled(Correction(gm, number), **{"  to": tobin}))
    assert exp(gm) == [0, 30]


def test_the_quantity_of_a_purchase_and_the_ranks_of_a_course(gm):
    sheet = {"XP": 25_000, "DP": 40, "Factor": 0.1, "Piloting (1/2)": 4}
    sam = add(gm, "Sam", anime={"Exp": 100}, spacemaster=sheet)
    bought = gm.run(Buy(sam, (Order("skill", 8, name="Kendo"),))).record.n
    course = gm.run(TrainSkills(sam, (Study("Piloting", 1),))).record.n
    gm.run(AdvanceDays(365))
    gm.run(filled(Correction(gm, bought), Kendo="3"))
    run(gm, filled(Correction(gm, course), **{"Piloting, ranks": "2"}), KEEP_THEM, "It was meant")
    assert exp(gm) == [70] and [each.ranks for each in SpaceMaster.of(gm.state).sheet(sam).skills.values()] == [6]


def test_an_entry_that_was_saved_by_the_first_release_opens_as_it_was(folder):
    folder.path.mkdir(parents=True, exist_ok=True)
    copy(Path(__file__).parents[1] / "fixtures" / "0.1.0.json", folder.path / "old.json")
    gm, opened = seat_at(folder.store("old")), 0
    for number in gm.ledger.find():
        try:
            correction = Correction(gm, number)
        except Refused as refusal:
            assert "undo" in str(refusal).lower()
            continue
        opened += 1
        command = filled(correction)
        if not isinstance(command.command, Award) or command.command.reason:
            assert not gm.preview(command).lines, number
    assert opened > 100


def test_damage_is_corrected_and_later_damage_counts_from_it():
    gm = begin("anime")
    ada, bo = (add(gm, name, anime={"HP": 30}) for name in ("Ada", "Bo"))

    def hp():
        return [sheet.hp.current for sheet in Anime.of(gm.state).sheets.values()]

    first = gm.run(SetHp(ada, "-17")).record.n
    gm.run(SetHp(ada, "+3"))
    gm.run(filled(Correction(gm, first), HP="-7"))
    assert hp() == [26, 30]
    gm.run(filled(Correction(gm, first), Who=bo))
    assert hp() == [33, 23]
    gm.run(Undo())
    gm.run(SetHp(ada, "=-5"))
    gm.run(filled(Correction(gm, first), HP="-1"))
    assert hp() == [-5, 30]


def test_a_replacement_is_corrected_and_keeps_what_it_has_earned():
    gm = begin()
    ada, bo = (add(gm, n, percentile={"Sword": r}, anime={"Sword": r}) for n, r in (("Ada", 3), ("Bo", 5)))
    death = gm.run(Depart(ada, Departure(True, 1))).record.n
    copied = gm.run(Replace(ada, "Cyy", "Ann")).record.n
    heir = gm.state.named("Cyy").id
    gm.run(Award("anime", (heir,), 40, "wit"))
    traits = list(Anime.of(gm.state).sheet(heir).traits)
    gm.run(filled(Correction(gm, copied), Name="Cy", Player="Ben", **{"From the sheet of": bo}))
    gm.run(filled(Correction(gm, death), Who=bo))
    assert [(each.id, each.name, each.player) for each in gm.state.party] == [(ada, "Ada", ""), (heir, "Cy", "Ben")]
    sheet = Anime.of(gm.state).sheet(heir)
    assert (sheet.exp, {id: each.level for id, each in sheet.traits.items()}) == (40, {traits[0]: 5})
