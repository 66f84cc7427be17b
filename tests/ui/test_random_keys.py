import pytest

from tests.ui.walking import SCREENS, walk


@pytest.mark.parametrize("screen", SCREENS)
async def test_random_keys_never_end_in_a_traceback(screen, tmp_path):
    await walk(1, screen, 40, tmp_path)
