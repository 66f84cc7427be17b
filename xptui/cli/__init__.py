"""The command line. It wires the parts together, and imports each only when it is called."""

import gc
import os
import sys


def main() -> None:
    # Start-up makes many objects and almost no garbage. The app turns the collector on once it has drawn.
    gc.disable()
    # At Python's own threshold, opening one dialog sets off dozens of collections.
    gc.set_threshold(20_000)
    # Textual draws only what has changed, but at 60 frames a second half of a key's effect can wait 30 ms.
    os.environ.setdefault("TEXTUAL_FPS", "1000")
    # A pipe under an old locale cannot take every letter of a name, and that must not stop a command halfway.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    from xptui.cli.root import xptui

    xptui(prog_name="xptui")
