"""The Table screen of a campaign, started as `xptui open` starts it, but with no need of a terminal."""

import gc
import os
import sys
from pathlib import Path

gc.disable()

import xptui.systems  # noqa: E402, F401
from xptui.core.campaign import Campaign  # noqa: E402
from xptui.core.views.table import table_at  # noqa: E402
from xptui.storage.folder import Folder  # noqa: E402
from xptui.ui.main_app import MainApp  # noqa: E402

store = Folder(Path(os.environ["XPTUI_SAVES"])).store(sys.argv[1])
MainApp(table_at(Campaign(store)), None, "table").run()
