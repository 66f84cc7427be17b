import pytest

from tests.helpers import begin
from tests.systems.spacemaster.helpers import add_pilot


@pytest.fixture
def gm():
    """Sam Solo alone. His skills are listed as Gunnery, then Piloting."""
    gm = begin("spacemaster")
    add_pilot(gm)
    return gm


@pytest.fixture
def sam(gm):
    return gm.state.named("Sam Solo").id
