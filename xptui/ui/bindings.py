"""Key bindings: declared once, then shown in the footer, the help and the palette."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from textual.actions import parse
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.keys import KEY_NAME_REPLACEMENTS, key_to_character
from textual.screen import Screen

from xptui.common.key_names import KEY
from xptui.core.views.look import Text, replaced
from xptui.core.views.styled import Styled

_SHOWN = {"enter": "⏎", "escape": "esc", "delete": "del", "pagedown": "pgdn", "pageup": "pgup"}
_SHOWN |= {"up": "↑", "down": "↓", "left": "←", "right": "→", "space": "space"}
_LONG_NAMES = {short: long for long, short in KEY_NAME_REPLACEMENTS.items()}


def keys(scope: str, *bindings: tuple[str, str, str, str]) -> list[BindingType]:
    """Bindings from (key, action, label, tooltip), each with an id by which it can be remapped.

    The label goes in the footer, or is empty to stay out of it. The tooltip is a sentence for the help and the palette.
    """
    return [
        Binding(key, action, label, bool(label), tooltip=tooltip, id=f"{scope}.{action}")
        for key, action, label, tooltip in bindings
    ]


def character_of(key: str) -> str | None:
    """What a key types. Textual's own function does not know its short names, such as `slash`."""
    return key_to_character(_LONG_NAMES.get(key, key))


def show_key(key: str) -> str:
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    name = _SHOWN.get(name) or character_of(name) or name
    name = name if name.isprintable() else key.split("+")[-1]
    return "".join("^" if each == "ctrl" else f"{each}+" for each in modifiers) + name


def with_keys(text: Text, keymap: dict[str, str]) -> Styled:
    """With the user's own key wherever it names an action. Call it before the text is measured."""
    return replaced(
        text, KEY, lambda found: show_key(keymap[found[1]].split(",")[0]) if found[1] in keymap else found[2]
    )


class Action(NamedTuple):
    """A binding that applies now, under the key that the user has given it."""

    node: DOMNode
    binding: Binding
    key: str
    typed_over: bool
    """The focused field would take the key as text."""


def actions(screen: Screen[Any], keymap: dict[str, str], of_the_app: Container[str] | None = None) -> Iterator[Action]:
    """Our own bindings from the focused widget outward, but for those that `check_action` hides.

    `of_the_app` names the only actions wanted from the app, whose conditions are many.
    """
    focused = screen.focused
    for node in (focused or screen).ancestors_with_self:
        for binding in declared(type(node)):
            if isinstance(node, App) and of_the_app is not None and binding.action not in of_the_app:
                continue
            _, name, parameters = parse(binding.action)
            if node.check_action(name, parameters):
                key = keymap.get(binding.id or "", binding.key).split(",")[0]
                typed_over = bool(focused and focused.check_consume_key(key, character_of(key)))
                yield Action(node, binding, key, typed_over)
        if node.is_modal:
            return


def key_name(key: str) -> str:
    """One spelling for `/` and `slash`."""
    character = key if len(key) == 1 else character_of(key)
    return character if character and character.isprintable() else key


def bindings_of(kind: type) -> Iterator[Binding]:
    """All that a class has, with those that only move the cursor or the focus."""
    for base in kind.__mro__:
        if "xptui" in base.__module__:
            yield from Binding.make_bindings(vars(base).get("BINDINGS", ()))


def declared(kind: type) -> Iterable[Binding]:
    found: dict[str, Binding] = {}
    for base in kind.__mro__:
        for binding in vars(base).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.id and binding.tooltip and "xptui" in base.__module__:
                found.setdefault(binding.action, binding)
    return found.values()
