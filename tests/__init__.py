import atexit
import os
import shutil
import tempfile

import xptui.systems  # noqa: F401

# What xptui keeps outside a folder of saves stays out of the user's home, whichever script here is run.
if "XPTUI_STATE" not in os.environ:
    os.environ["XPTUI_STATE"] = tempfile.mkdtemp(prefix="xptui-tests-")
    atexit.register(shutil.rmtree, os.environ["XPTUI_STATE"], ignore_errors=True)
