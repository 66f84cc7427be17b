import subprocess
import sys
from pathlib import Path

from xptui.core.registry import SYSTEMS


def test_a_fifth_system_needs_one_folder_and_one_registration(tmp_path):
    """A registration lasts as long as its process, so it gets one of its own."""
    tests = Path(__file__).with_name("registered.py")
    words = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path}", tests)
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "tiny" not in SYSTEMS
