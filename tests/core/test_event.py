import pytest

import xptui.systems  # noqa: F401
from xptui.core.event import Event
from xptui.core.journal.codec import event_types


@pytest.mark.parametrize("event", [each for each in event_types() if "character" in each.__struct_fields__])
def test_an_event_about_a_character_says_so(event):
    """Otherwise every player would find it in their ledger."""
    assert event.involves is not Event.involves
