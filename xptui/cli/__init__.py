"""The command line. It wires the parts together, and imports each only when it is called."""

import gc
import os


def main() -> None:
    # Start-up makes many objects and almost no garbage. The app turns the collector on once it has drawn.
    gc.disable()
    # Textual draws only what has changed, but at 60 frames a second half of a key's effect can wait 30 ms.
    os.environ.setdefault("TEXTUAL_FPS", "1000")
    from xptui.cli.root import xptui
    from xptui.cli.streams import checked_streams

    with checked_streams():
        # On Windows, click would take a $ or a * in a name or a reason for a variable or for files.
        xptui(prog_name="xptui", windows_expand_args=False)
