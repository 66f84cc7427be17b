"""Hosting from the GM's app. The server is a process of its own, so no client can slow the GM or end the app."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread

from xptui.common.refusal import Refused
from xptui.common.text import clean
from xptui.core.host_controls import EVERYWHERE, Web

_STOP_SECONDS = 10


class ChildServer:
    def __init__(self, saves: Path) -> None:
        self._saves = saves
        self._child: subprocess.Popen[bytes] | None = None
        self._watcher: Thread | None = None

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def join_line(self, port: int) -> str:
        from xptui.serve.address import join_line

        return join_line(EVERYWHERE, port)

    def web_address(self, port: int) -> str:
        from xptui.serve.address import web_address

        return web_address(EVERYWHERE, port)

    def start(self, campaign: str, address: str, port: int, web: Web | None, ended: Callable[[], object]) -> None:
        self.stop()
        options = [f"--saves={self._saves}", f"--host={address}", f"--port={port}", "--attached"]
        options += [f"--web={web.port}", f"--web-url={web.public}"] if web else []
        with TemporaryFile() as errors:
            child = self._child = subprocess.Popen(
                (sys.executable, "-P", "-m", "xptui", "serve", *options, "--", campaign),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            assert child.stdout is not None
            with child.stdout:
                listening = child.stdout.readline()
            if not listening:
                self.stop()
                errors.seek(0)
                *_, last = errors.read().decode(errors="replace").strip().splitlines() or ["The server did not start."]
                raise Refused(clean(last).removeprefix("Error: "), "port")
        self._watcher = Thread(target=lambda: (child.wait(), ended()), name="xptui-server", daemon=True)
        self._watcher.start()

    def stop(self) -> None:
        """The server stops when its input closes, which also happens if the app is killed."""
        child, self._child = self._child, None
        if child and child.stdin:
            child.stdin.close()
            try:
                child.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
        # Its end must be reported before the next one's start.
        if self._watcher:
            self._watcher.join()
