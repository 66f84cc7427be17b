"""`python in_textual_serve.py COMMAND PORT FOLDER`, in textual-serve's own environment."""

import os
import re
import sys
from pathlib import Path

from textual_serve import server

command, port, folder = sys.argv[1:]
# Its page waits for a font from the internet, which would count against it.
page = (Path(server.__file__).with_name("templates") / "app_index.html").read_text("utf-8")
Path(folder, "app_index.html").write_text(re.sub(r"<link[^>]*https://[^>]*>", "", page), "utf-8")
print("Serving", flush=True)
# Nothing reads its terminal from here on, so its log would fill that and stop it.
for stream in (sys.stdout, sys.stderr):
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
server.Server(command, "127.0.0.1", int(port), templates_path=folder).serve()
