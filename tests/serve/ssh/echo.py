"""The least app that shows what a server hands it."""

from textual.app import App
from textual.widgets import Static


class Echo(App):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, visitor, driver):
        super().__init__(driver_class=driver)
        self.visitor = visitor
        self.actor, self.keys, self.pasted = visitor.actor, [], []

    def compose(self):
        yield Static(markup=False)

    def on_resize(self):
        self.call_after_refresh(self.show)

    def on_key(self, event):
        if event.key == "exclamation_mark":
            raise RuntimeError("a fault in a screen")
        if event.key == "q":
            self.exit()
        self.keys.append(event.key)
        self.show()

    def on_paste(self, event):
        self.pasted.append(event.text)

    def show(self, more=""):
        width, height = self.size
        said = f"I am {self.actor.role} {self.actor.name} {width}x{height} keys: {' '.join(self.keys[-5:])}\n{more}"
        self.query_one(Static).update(said)
