import pytest

from tests.helpers import add, begin


@pytest.fixture
def saved(folder):
    """The GM's seat at a campaign on disk, with one character."""
    seat = begin(library=folder, name="Ashes")
    add(seat, "Zoë", percentile={"Karate": 3.7})
    return seat


@pytest.fixture
def path(saved):
    return saved.campaign.store.path
