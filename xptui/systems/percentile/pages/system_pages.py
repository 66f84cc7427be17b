"""The percentile system's tabs in a player's browser."""

from xptui.serve.web.page import SystemPages

PAGES = SystemPages()
