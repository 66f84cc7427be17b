"""The rule systems, each in a folder of its own. Importing this package registers them."""

from typing import TYPE_CHECKING, Protocol

from xptui.cli_common.registry import SYSTEM_CLIS, SystemCli
from xptui.common.registry import Registry
from xptui.core.registry import SYSTEMS
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.systems import anime, orkfudge, percentile, spacemaster
from xptui.ui.registry import SYSTEM_UIS

if TYPE_CHECKING:
    from xptui.core.system import System
    from xptui.core.views.system_views import SystemViews
    from xptui.serve.web.page import SystemPages
    from xptui.ui.system_ui import SystemUI

SYSTEM_PAGES: "Registry[SystemPages]" = Registry()
"""Handed to the web server, so that nothing of that is imported until it is asked for."""


class SystemPackage(Protocol):
    """A system's folder, whose name is the system's key."""

    __name__: str

    def load_system(self) -> "System": ...

    def load_views(self) -> "SystemViews": ...

    def load_screens(self) -> "SystemUI": ...

    def load_pages(self) -> "SystemPages": ...

    def load_cli(self) -> SystemCli: ...


def register(*packages: SystemPackage) -> None:
    for package in packages:
        key = package.__name__.rpartition(".")[2]
        SYSTEMS.add(key, package.load_system)
        SYSTEM_VIEWS.add(key, package.load_views)
        SYSTEM_UIS.add(key, package.load_screens)
        SYSTEM_PAGES.add(key, package.load_pages)
        SYSTEM_CLIS.add(key, package.load_cli)


register(percentile, spacemaster, anime, orkfudge)
