"""Terminals and keyboards of other kinds."""

import os
import re
import sys

import pytest
from textual import events

from tests.helpers import sample
from xptui.ui.colours import has_256_colours, in_256_colours

in_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")


@pytest.fixture
def terminal(folder):
    from tests.bench.terminal import Terminal

    with Terminal([sys.executable, "-m", "xptui", "demo"], os.environ | {"TERM": "xterm-256color"}) as opened:
        opened.shows("Isaura")
        yield opened


@in_a_pty
def test_a_byte_that_is_not_utf_8_is_one_odd_letter_and_the_form_stays(terminal):
    terminal.send("n", "Ren")
    terminal.shows("Ren")
    os.write(terminal.fileno(), b"\xe9e")
    terminal.shows("Ren\ufffde")
    # Ctrl+S on a Russian layout, in the kitty protocol.
    terminal.send("ж", "\x1b[1099;5u")
    terminal.shows(lambda text: re.search("✓.*Ren\ufffdeж", text))


@in_a_pty
def test_the_app_ends_when_its_terminal_closes_without_a_signal(terminal):
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), terminal.fileno())
    assert terminal.process.wait(20) == 129


@pytest.mark.parametrize(("letter", "tab"), [("д", "ledger"), ("λ", "ledger"), ("П", "growth"), ("ы", "shop")])
async def test_a_letter_of_another_alphabet_acts_as_the_key_that_it_is_on(play, letter, tab):
    table = await play(sample("anime"))
    await table.press(letter)
    assert table.app.tab == tab


async def test_such_letters_are_still_typed_and_can_be_given_an_action(play):
    table = await play(sample("anime"))
    await table.press("т", *"Хъюго ю")
    table.app.post_message(events.Key("ctrl+ы", None))
    await table.press()
    assert table.state.named("Хъюго ю")
    await table.press("K", *"Go to the Shop", "enter", "д", "enter")
    await table.press("д")
    assert table.app.tab == "shop"


def test_256_colours_are_the_nearest_and_text_is_left_alone():
    cursor_row = "\x1b[1;38;2;255;255;255;48;2;58;48;38m38;2;1;2;3m\x1b[0m"
    assert in_256_colours(cursor_row) == "\x1b[1;38;5;231;48;5;236m38;2;1;2;3m\x1b[0m"
    assert has_256_colours("xterm-256color")
    assert not has_256_colours("xterm-256color", "truecolor") and not has_256_colours("xterm-kitty")


@pytest.mark.parametrize(("works", "said"), [(True, "Copied"), (False, "Asked the terminal")])
async def test_a_copy_is_called_done_only_if_the_clipboard_holds_it(play, folder, monkeypatch, works, said):
    table, held = await play(sample("anime"), library=folder), ["something older"]
    monkeypatch.setattr(type(table.app), "is_headless", False)
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setattr("pyperclip.copy", held.append if works else len)
    monkeypatch.setattr("pyperclip.paste", lambda: held[-1])
    await table.press("E", "c")
    assert said in table.text
    assert (held[-1] == table.app.clipboard) == works
