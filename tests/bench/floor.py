"""The least that a Textual app can be. Given any argument, it is one `Input` instead."""

import sys

from textual.app import App
from textual.widgets import Static


class Floor(App):
    def compose(self):
        yield Static("the floor")
        if sys.argv[1:]:
            from textual.widgets import Input

            yield Input()


Floor().run()
