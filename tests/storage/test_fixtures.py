import json
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.fixtures import HERE, exported
from tests.fixtures.stored_fields import stored_fields
from tests.helpers import add, seat_at
from xptui.core.journal.codec import event_types
from xptui.exchange.ledger_export import records
from xptui.storage.save_file import SaveFile

SAVES = sorted(each for each in HERE.glob("*.json") if not each.name.endswith(".export.json"))


def as_far_as(now, then):
    """Today's export, less the keys that were added after the recorded one."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def test_this_version_has_a_fixture():
    assert version("xptui") in [each.stem for each in SAVES], "Run: python -m tests.fixtures"


@pytest.mark.parametrize("fixture", SAVES, ids=lambda each: each.stem)
def test_the_save_of_every_release_opens_to_the_same_campaign_and_plays_on(fixture, tmp_path):
    save = Path(shutil.copy(fixture, tmp_path))
    recorded = json.loads(fixture.with_suffix(".export.json").read_text())
    assert as_far_as(json.loads(exported(save)), recorded) == recorded
    seat = seat_at(SaveFile(save))
    add(seat, "A newcomer")
    assert len(list(records(seat.ledger))) == len(seat.ledger)


def test_no_stored_name_or_field_has_changed():
    """A change to a released line needs a migration. `python -m tests.fixtures.stored_fields` prints today's."""
    assert stored_fields() == (HERE / "stored_fields.txt").read_text("utf-8").splitlines()


def test_this_versions_save_holds_every_type_of_event():
    pages = json.loads((HERE / f"{version('xptui')}.json").read_text())["ledger"].values()
    saved = {event["type"] for page in pages for entry in page["entries"] for event in entry["events"]}
    assert saved == {each.__struct_config__.tag for each in event_types()}
