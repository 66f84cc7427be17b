"""Slow work that a dialog waits for."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from xptui.core.views import look
from xptui.ui.widgets.dialog import Dialog

T = TypeVar("T")

_PROGRESS_SECONDS = 0.25


async def working(dialog: Dialog[Any], label: str, work: Callable[[Callable[[int, int], None]], T]) -> T:
    """Do it on a thread, and show that it goes on. `work` may tell how much is done, and of how much."""
    gauge: look.Text = ""

    def tell(done: int, total: int) -> None:
        nonlocal gauge
        gauge = look.join(look.gauge(done, total, 20), f"{done:,} of {total:,}", gap=" ")

    task = asyncio.ensure_future(asyncio.to_thread(work, tell))
    while not (await asyncio.wait([task], timeout=_PROGRESS_SECONDS))[0]:
        dialog.show_progress(look.join(look.info(f"{label}…"), gauge, gap=" "))
    dialog.complain(None)
    return task.result()
