"""An app of Textual's own widgets, as they come: two screens, each a list beside a table that follows its cursor."""

from textual.app import App
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Header


class Tables(Screen):
    DEFAULT_CSS = "Tables { layout: horizontal; DataTable { width: 1fr; height: 1fr; } }"

    def compose(self):
        yield Header()
        yield DataTable(id="people", cursor_type="row")
        yield DataTable(id="skills", cursor_type="row")
        yield Footer()

    def on_mount(self):
        people = self.query_one("#people")
        people.add_columns("Name", "Player", "Level", "XP")
        people.add_rows((f"Person {n}", f"Player {n}", n, 1000 * n) for n in range(8))
        self.query_one("#skills").add_columns("Skill", "Rank", "Kind", "Used")

    def on_data_table_row_highlighted(self, event):
        if event.data_table.id == "people":
            rows = ((f"Skill {n}", f"{n}.{event.cursor_row}", "physical", "yes") for n in range(12))
            self.query_one("#skills").clear().add_rows(rows)


class Stock(App):
    MODES = {"first": Tables, "second": Tables}
    DEFAULT_MODE = "first"
    BINDINGS = [("1", "switch_mode('first')", "First"), ("2", "switch_mode('second')", "Second")]


Stock().run()
