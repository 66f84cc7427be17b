"""The Chromium on PATH, kept off the network."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

PATH = shutil.which("chromium") or shutil.which("chromium-browser")
_FLAGS = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"

needs_chromium = pytest.mark.skipif(
    not (PATH or os.environ.get("XPTUI_BROWSER_TESTS")), reason="No browser: chromium is not on PATH"
)


@asynccontextmanager
async def chromium():
    """Playwright starts it without its sandbox, which does not run as root."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=PATH, args=_FLAGS.split())
        try:
            yield browser
        finally:
            await browser.close()
