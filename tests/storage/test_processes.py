from tests.helpers import seat_at
from tests.storage import stress
from xptui.storage.folder import Folder
from xptui.systems.anime.state import Anime


def exp_in_all(path):
    return sum(each.exp for each in Anime.of(seat_at(Folder(path).store(stress.NAME)).state).sheets.values())


def test_two_processes_lose_none_of_each_others_entries(tmp_path):
    stress.prepare(tmp_path, 20)
    before = exp_in_all(tmp_path)
    assert stress.crowd(tmp_path, writers=2, each=50) == (100, 0)
    assert exp_in_all(tmp_path) == before + 100


def test_a_kill_loses_nothing_that_was_acknowledged_and_tears_no_save(tmp_path):
    stress.prepare(tmp_path, 90)
    acknowledged, lost, _ = stress.kills(tmp_path, 5)
    assert acknowledged >= 5
    assert lost == 0
