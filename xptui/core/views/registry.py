"""The views of the systems that are registered. It imports little, since every command imports it."""

from typing import TYPE_CHECKING

from xptui.common.registry import Registry

if TYPE_CHECKING:
    from xptui.core.views.system_views import SystemViews

SYSTEM_VIEWS: "Registry[SystemViews]" = Registry()
