"""The screens of the systems that are registered. It imports no Textual."""

from typing import TYPE_CHECKING

from xptui.common.registry import Registry

if TYPE_CHECKING:
    from xptui.ui.system_ui import SystemUI

SYSTEM_UIS: "Registry[SystemUI]" = Registry()
