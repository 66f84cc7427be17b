from random import Random

import pytest

from xptui.core.command import Decision


@pytest.fixture
def same_dice(monkeypatch):
    """Each of the app's dice depends only on the roll or the lesson that it is for."""
    monkeypatch.setattr(Decision, "random", lambda _, key: Random(key))
