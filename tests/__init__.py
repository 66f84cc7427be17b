import xptui.systems  # noqa: F401
