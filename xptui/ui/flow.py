"""How a key becomes an entry: ask what is needed, save, and only then say that it is done."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from textual.dom import DOMNode

from xptui.common.abandon import wanted
from xptui.common.refusal import Refused
from xptui.ui.app import Xptui

P = ParamSpec("P")
NodeT = TypeVar("NodeT", bound=DOMNode)
T = TypeVar("T")

BACKGROUND = "background"
_LONGEST_WAIT = 0.015


def xptui(node: DOMNode) -> Xptui:
    return cast(Xptui, node.app)


def flow(steps: Callable[Concatenate[NodeT, P], Coroutine[Any, Any, object]]) -> Callable[Concatenate[NodeT, P], None]:
    """Makes a call start the coroutine with `app.run_flow`. An `async` action is started so without it."""

    @wraps(steps)
    def start(node: NodeT, /, *args: P.args, **kwargs: P.kwargs) -> None:
        xptui(node).run_flow(lambda: steps(node, *args, **kwargs))

    return start


def in_background(node: DOMNode, work: Callable[[], T], then: Callable[[T | Refused], object], name: str = "") -> None:
    """Work something out on a thread, so that typing never waits for it. A newer call of the same name replaces it.

    Work that is replaced, or whose screen has closed, ends at its next `stop_if_abandoned`.
    """

    async def run() -> None:
        await _drawn(node)
        try:
            with wanted():
                result: T | Refused = await asyncio.to_thread(work)
        except Refused as refusal:
            result = refusal
        if node.is_attached:
            then(result)

    node.run_worker(run, group=f"{BACKGROUND} {name}", exclusive=True)  # type: ignore[arg-type]


async def _drawn(node: DOMNode) -> None:
    """Wait for the next frame to be sent, since a busy thread would hold it up."""
    drawn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    node.call_after_refresh(lambda: drawn.set_result(None))
    await asyncio.wait([drawn], timeout=_LONGEST_WAIT)
