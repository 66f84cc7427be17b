"""The command line. It wires the parts together, and imports each only when it is called."""

import gc


def main() -> None:
    # Start-up makes many objects and almost no garbage. The app turns the collector on once it has drawn.
    gc.disable()
    from xptui.cli.root import xptui

    xptui(prog_name="xptui")
