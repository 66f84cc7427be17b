"""Text names an action, and each interface shows the key that it has there."""

import ast
from pathlib import Path

import pytest

import xptui
from tests.helpers import begin, sample
from xptui.common import key_names, text
from xptui.common.key_names import KEY, key_for
from xptui.core.views import look
from xptui.serve.web.drawing import html
from xptui.ui.bindings import declared, show_key, with_keys
from xptui.ui.main_app import MainApp
from xptui.ui.navigation import TABS

NEW = key_for("roster.new(False)", "n")
IN_A_SENTENCE = {"Enter": "⏎", "Esc": "esc", "Tab": "tab", "Space": "space", "Delete": "del", "Ctrl+G": "^g"}


def named_in_the_source():
    for path in Path(xptui.__file__).parent.rglob("*.py"):
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if "key_names import" in source else ():
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("key_for", "app_key", "tab_key"):
                yield KEY.fullmatch(getattr(key_names, node.func.id)(*map(ast.literal_eval, node.args))).groups()


def test_every_action_that_is_named_has_the_key_that_is_given_for_it():
    kinds = [MainApp, *(kind for tab in TABS for kind in (tab.page(), *tab.page().PANELS))]
    bound = {(each.id, show_key(each.key.split(",")[0])) for kind in kinds for each in declared(kind)}
    named = {(action, IN_A_SENTENCE.get(usual, usual)) for action, usual in named_in_the_source()}
    assert len(named) > 40 and named - bound == set()


async def test_an_empty_list_and_a_refusal_follow_a_remapped_key(play):
    table = await play(begin(), size=(160, 40))
    assert "Press n to add" in table.text
    await table.press("K", *"Add a character", "enter", *"f5", "enter")
    assert "Press f5 to add" in table.text
    await table.press("e")
    assert "There is no one yet. f5 adds a character." in table.text


async def test_the_help_follows_a_remapped_key(play):
    table = await play(sample("orkfudge"), "tale", size=(160, 70))
    await table.press("K", *"Jot", "enter", "J", "enter", "?")
    assert "as they happen, with J." in table.text


def test_tones_stay_on_their_words():
    shown = with_keys(look.join(look.muted(f"Press {NEW}"), " ", look.good("now")), {"roster.new(False)": "ctrl+n"})
    assert shown == look.join(look.muted("Press ^n"), " ", look.good("now"))


@pytest.mark.parametrize(
    ("said", "left"),
    [(f"No one yet. Press {NEW} or {NEW}. It is 3.5 h.", "No one yet. It is 3.5 h."), (f"{NEW} adds one.", "")],
)
def test_a_browser_leaves_out_a_sentence_that_names_a_key(said, left):
    assert html(look.as_styled(said)) == left


def test_what_a_user_types_names_no_action():
    assert not KEY.search(text.name(f"Bram {NEW}", "name"))
