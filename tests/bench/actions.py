"""From a key to the paint of its result, through an evening's work, in a process that has just started."""

from collections import defaultdict
from functools import partial
from statistics import median

from tests.bench.lab import SIZES
from tests.bench.report import figure, timed
from tests.bench.saving import bare_write
from tests.stories.orkfudge import TALA

SCREENS = (
    ("the wizard", "a", "Who was at"),
    ("the dice", "d", "To roll:"),
    ("training", "t", "Lessons"),
    ("the timeline", "L", "Timeline:"),
    ("courses", "c", "Studying"),
    ("the shop", "s", "Shift own roll"),
    ("the tale", "f", "The tale of"),
    ("Fana", "F", "Orkums"),
    ("the ledger", "l", "What happened"),
    ("the table", "b", "Exhaustion"),
)
QUESTIONS = ("The rules say no", "The GM's approval", "Before going on")
_LIKE_AN_AWARD = (
    *("Grant rolls", "Award XP", "Award EP", "Record a death", "Start a replacement"),
    *("Develop a level", "Take damage", "Pay a round", "Jot a deed of several", "Raise Zhoosha"),
)
_WRITE = "The bare write"


class Evening:
    def __init__(self, terminal, taken, write):
        self.terminal, self.taken, self.write = terminal, taken, write

    def play(self):
        for title, key, wanted in SCREENS:
            self.time(f"Open {title}", key, wanted)
        self.time("Go back to the roster", "o", "NPCs")
        self.time("Choose a character", "down")
        self.time("Open the sheet editor", "e", "Add or change")
        self.press("escape")
        self.time("Open the palette", "ctrl+p", "Type to search")
        self.press("escape", "up", "enter")
        self.save("Mark a skill", "space")
        self.save("Undo the newest entry", "u")
        self.press("x", "enter", "enter")
        self.save("Award exp", "enter")
        self.press("s", "9")
        self.save("Buy in the shop", "enter")
        self.press("d")
        self.save("Roll training dice", "r")
        self.press("f")
        self.save("Roll for a deed", "r")
        self.press("t")
        self.time("Move in the week", "right")
        self.time("Compare teachers", "p")
        self.press("escape", "c", ">", "1")
        self.save("Advance a day", "enter")
        self.press("escape")
        self.in_the_ledger()
        self.end_of_the_run()
        self.in_each_game()
        self.in_every_system()

    def in_each_game(self):
        self.press("o", "x", "Space", "enter", "Gru", "enter", "60000", "enter", "Luck", "enter", "c")
        self.time("Open development", "v", "DP left")
        self.press("enter", "p")
        self.save_in_dialog("Develop a level", "enter", "developed level")
        self.press("escape", "x", "nemesis", "enter", "All", "enter", "ctrl+s", "s")
        self.time("Open the fight", "w", "Round")
        for name in ("Bram", "Gru"):
            self.press(name, "enter", "stall", "enter")
        self.save_in_dialog("Pay a round", "space", "Round paid")
        self.press("-1")
        self.save_in_dialog("Take damage", "enter", "1 damage")
        self.press("escape", "j", "enter", "Held the ford", "tab", "tab", "tab", "*")
        self.save("Jot a deed of several", "ctrl+s")
        self.press("o", "escape", "home", *["down"] * TALA, "F")
        self.time("Open an Orkum", "v", "living")
        self.press("enter", "/", "Zhoosha", "enter", "enter", "0", "enter", "p")
        self.save("Raise Zhoosha", "enter")

    def in_every_system(self):
        for work, letters in zip(_LIKE_AN_AWARD, ("Perc", "Space", "OrkF"), strict=False):
            self.press("o", "x", letters, "enter", "Gru", "enter", "3", "enter", "Wit")
            self.save(work, "enter")
        self.press("home", "X", "tab", "Fell")
        self.save("Record a death", "ctrl+s")
        self.press("y", "Heir")
        self.save("Start a replacement", "ctrl+s")

    def end_of_the_run(self):
        self.press("a", "enter", "enter")
        for step, keys in (("Character rolls", "8"), ("XP", "500"), ("Exp", ""), ("Deeds", "")):
            while f": {step} ─" in self.terminal.text:
                self.press(keys, "enter")
        self.save("End the run", "enter")
        self.time("Suggest a placement", "g")
        self.save("Roll a character's dice", "r")

    def in_the_ledger(self):
        self.press("l")
        self.press("pagedown")
        self.time("Scroll the ledger a page", "pagedown")
        self.time("Scroll to its first entry", "end", "The campaign uses")
        self.press("home", "/")
        self.time("Filter by character", "G", "Ledger · Grukk")
        self.time("Search the ledger's text", "q", " found")
        self.press("escape", "/", "tab")
        self.time("Filter by an old run", "2", "Ledger · run 2")
        self.press("escape", "home", *"[" * min(10, self.run - 1))
        self.time("Open a correction, ten runs back", "e", "Change what was wrong")
        self.time("Preview it, with someone absent", "space", "Today, ")
        self.press("escape", "/")
        for work, run in (("Undo an entry of two runs ago", self.run - 2), ("Undo an entry of the first run", 1)):
            self.press("escape", "/", "tab", str(run), "tab", "spent i", "enter")
            self.save(work, "enter")

    @property
    def run(self):
        return int(self.terminal.text.split("run ")[1].split()[0].replace(",", ""))

    def press(self, *keys):
        self.terminal.send(*keys)
        self.terminal.settle(0.25)

    def time(self, work, key, wanted=None):
        self.taken[work, False].append(self.terminal.time(key, wanted))

    def save_in_dialog(self, work, key, wanted):
        """For a dialog that stays open, and shows the tick itself."""
        self.taken[work, True].append(self.terminal.time(key, wanted))
        self.terminal.settle(0.25)

    def save(self, work, key):
        """To the tick that says an entry is on disk. If a question comes first, the time to answer it is left out."""
        before, took = _status(self.terminal.text), 0

        def done(text):
            return _status(text).startswith("✓") and _status(text) != before

        while not done(self.terminal.text):
            asked = self.terminal.text
            took += self.terminal.time(key, lambda text, asked=asked: done(text) or (_asks(text) and text != asked))
            self.terminal.settle()
            if _asks(self.terminal.text):
                self.press("x")
            key = "enter"
        self.taken[work, True].append(took)
        self.terminal.settle(0.25)
        self.taken[_WRITE, False].append(timed(self.write))


def _status(text):
    return text.splitlines()[-2].strip()


def _asks(text):
    return any(title in text for title in QUESTIONS)


def run(lab):
    taken = {name: defaultdict(list) for name in SIZES}
    for _ in range(max(1, lab.rounds // 3)):
        for name in SIZES:
            data = lab.fresh(name).store(name).path.read_bytes()
            with lab.app(name) as terminal:
                Evening(terminal, taken[name], partial(bare_write, lab.scratch / "bare", data)).play()
    # The quickest, so that a slow moment of the disk's is never counted in xptui's favour.
    write = {name: min(taken[name].pop((_WRITE, False))) for name in SIZES}
    lab.report.table("Key to paint, in ms", ("Work", *SIZES.values(), "Longest ÷ demo, less the write", "Target"))
    for work, writing in taken["demo"]:
        took = {name: median(taken[name][work, writing]) for name in SIZES}
        ratio = (took["100000"] - writing * write["100000"]) / (took["demo"] - writing * write["demo"])
        lab.report.cells(work, *map(figure, took.values()), f"{figure(ratio)}×", lab.report.verdict("≤ 2×", ratio <= 2))
    lab.report.cells(_WRITE, *map(figure, write.values()), "", "")
    lab.report.table("Beside an anime award, on the demo", ("Work", "ms", "÷ Award exp", "Target"))
    for work in _LIKE_AN_AWARD:
        took, award = (median(taken["demo"][each, True]) for each in (work, "Award exp"))
        lab.report.cells(work, figure(took), f"{figure(took / award)}×", lab.report.verdict("≤ 1×", took <= award))
