import shutil

import pytest

from tests.serve.ssh.evening import play


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's ssh is not installed")
def test_openssh_clients_with_no_keys_play_an_evening_with_the_gm(folder):
    play(folder, players=2)
