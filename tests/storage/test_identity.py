"""Keys, drafts and backups follow a campaign, and not the name of its file."""

import json
import shutil

from tests.helpers import add, begin, seat_at
from xptui.core.calendar import AdvanceDays
from xptui.core.journal.recovery import Recovery
from xptui.storage import afterwards
from xptui.storage.folder import Folder


def keys(folder, name):
    return folder.store(name).read_note("keys")


def identity(path):
    return json.loads(path.read_text())["format"]["1"]["campaign"]


def with_keys(folder, name):
    store = begin(library=folder, name=name).campaign.store
    store.write_note("keys", name.encode())
    return store.path


def test_a_renamed_campaign_keeps_its_keys_and_backups(folder):
    path = with_keys(folder, "old")
    campaign = identity(path)
    path = path.rename(path.with_stem("new"))
    assert keys(folder, "new") == b"old" and folder.archive("new").backups() and not folder.gone()
    seat_at(folder.store("new")).run(AdvanceDays(1))
    begin(library=folder, name="old")
    assert (identity(path), keys(folder, "new"), keys(folder, "old")) == (campaign, b"old", None)


def test_two_campaigns_that_swap_names_swap_keys(folder):
    one, other = with_keys(folder, "one"), with_keys(folder, "other")
    data = one.read_bytes()
    other.replace(one)
    other.write_bytes(data)
    for _ in range(2):
        assert (keys(folder, "one"), keys(folder, "other")) == (b"other", b"one")
        seat_at(folder.store("one")).run(AdvanceDays(1))


def test_a_deleted_campaigns_key_opens_no_other(folder):
    old, other = with_keys(folder, "old"), with_keys(folder, "other")
    shutil.copy(old, old.with_stem("copy"))
    folder.archive("old").delete()
    other.rename(old)
    assert (keys(folder, "old"), keys(folder, "copy")) == (b"other", None)


def test_a_copy_beside_its_original_is_a_campaign_of_its_own(folder):
    path = with_keys(folder, "ashes")
    shutil.copy(path, copy := path.with_stem("ashes 2"))
    assert keys(folder, "ashes 2") is None
    add(seat_at(folder.store("ashes 2")), "Bram")
    assert identity(copy) != identity(path)
    assert not seat_at(folder.store("ashes")).campaign.compare_copies()
    copy.replace(path)
    assert keys(folder, "ashes") is None


def test_a_copy_that_was_only_opened_does_not_take_over_when_its_original_goes(folder):
    path = with_keys(folder, "ashes")
    shutil.copy(path, path.with_stem("copy"))
    seat_at(folder.store("copy")).campaign.compare_copies()
    path.unlink()
    assert keys(folder, "copy") is None


def test_a_copy_that_was_only_opened_does_not_get_the_keys_of_a_deleted_original_with_its_name(folder):
    path = with_keys(folder, "ashes")
    shutil.copy(path, copy := path.with_stem("copy"))
    seat_at(folder.store("copy")).campaign.store.write_note("keys", b"copy")
    folder.archive("ashes").delete()
    copy.rename(path)
    for _ in range(3):
        assert keys(folder, "ashes") == b"copy"
        seat_at(folder.store("ashes")).run(AdvanceDays(1))


def test_a_missing_save_is_restored_although_a_copy_lies_beside_it(folder, saved, path, cli):
    shutil.copy(path, path.with_stem("by hand"))
    add(saved, "Bram")
    path.unlink()
    assert cli("restore", "ashes").exit_code == 0
    assert seat_at(folder.store("ashes")).state == saved.state


def test_a_campaign_put_in_the_place_of_an_open_one_brings_its_own_keys(folder):
    path, other = with_keys(folder, "served"), with_keys(folder, "other")
    campaign = seat_at(folder.store("served")).campaign
    other.replace(path)
    campaign.refresh()
    assert campaign.store.read_note("keys") == b"other"


def test_a_damaged_save_is_restored_from_its_own_backups_whatever_it_is_called(folder, saved, path):
    with_keys(folder, "other").unlink()
    afterwards.finish()
    path = path.rename(path.with_stem("other"))
    path.write_bytes(path.read_bytes()[:200])
    assert Recovery(folder.archive("other")).best().history.state == saved.state


def test_an_id_is_not_given_out_again_after_a_restore(folder, saved):
    recovery = Recovery(folder.archive("ashes"))
    recovery.restore(recovery.of(recovery.backups[-1]))
    seat = seat_at(folder.store("ashes"), seed=2)
    assert not seat.state.characters
    assert add(seat, "An NPC", npc=True) not in saved.state.characters


def test_a_copy_that_was_never_opened_does_not_get_the_keys_of_a_deleted_original_with_its_name(folder):
    path = with_keys(folder, "ashes")
    shutil.copy(path, copy := path.with_stem("copy"))
    folder.archive("ashes").delete()
    copy.rename(path)
    for _ in range(3):
        assert keys(folder, "ashes") is None
        seat_at(folder.store("ashes")).run(AdvanceDays(1))


def test_two_computers_that_each_start_a_campaign_of_one_name(folder, tmp_path, cli):
    here, there = begin(library=folder, name="ashes"), begin(library=Folder(tmp_path / "laptop"), name="ashes")
    here.campaign.store.write_note("keys", b"mine")
    add(here, "Bram")
    add(seat_at(there.campaign.store, seed=2), "Zoë")
    afterwards.finish()
    shutil.copytree(tmp_path / "laptop", folder.path, dirs_exist_ok=True)
    assert keys(folder, "ashes") is None
    assert "not the campaign that this computer last saw" in cli("check", "ashes").stderr
    assert cli("restore", "ashes", "--keep", "both").exit_code == 0
    assert [each.name for each in seat_at(folder.store("ashes")).state.party] == ["Zoë", "Bram"]
    assert not cli("check", "ashes").stderr
