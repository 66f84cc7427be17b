import pytest

from xptui.core.event import Event
from xptui.core.journal.codec import event_types
from xptui.systems.orkfudge.events.tale import TaleClosed


@pytest.mark.parametrize("event", [each for each in event_types() if "character" in each.__struct_fields__])
def test_an_event_about_a_character_says_so(event):
    """Otherwise every player would find it in their ledger."""
    assert event.involves is not Event.involves


def test_the_end_of_a_tale_is_about_its_teller_and_those_who_gained():
    assert TaleClosed(1, "teller", (("ork", 2),)).involves() == ("teller", "ork")
    assert TaleClosed(1, None).involves() == ()
