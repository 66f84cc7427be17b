"""Slow work that a dialog waits for."""

from collections.abc import Callable
from typing import Any, TypeVar

from xptui.core.views import look
from xptui.ui.widgets.dialog import Dialog

T = TypeVar("T")


async def working(dialog: Dialog[Any], label: str, work: Callable[[Callable[[int, int], None]], T]) -> T:
    """Do it on a thread, and show that it goes on. `work` may tell how much is done, and of how much."""
    gauge: look.Text = ""

    def tell(done: int, total: int) -> None:
        nonlocal gauge
        gauge = look.join(look.gauge(done, total, 20), f"{done:,} of {total:,}", gap=" ")

    def progress(_: float) -> look.Text:
        return look.join(look.info(f"{label}…"), gauge, gap=" ")

    dialog.show_refusal(None)
    return await dialog.app.patiently(lambda: work(tell), progress=progress)
