"""The campaign's systems and settings, in forms made from what each system declares."""

from xptui.common.text import count, listed
from xptui.core.command import Command
from xptui.core.house_rules import ChangeRules, ChooseSystems, Setting, settings
from xptui.core.registry import SYSTEMS
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, changed, ticked
from xptui.core.views.lists import Column
from xptui.core.views.registry import SYSTEM_VIEWS

SYSTEMS_IN_USE = "systems"


def menu(state: State) -> PickView[str]:
    options: dict[str, list[look.Text]] = {
        key: [f"{SYSTEMS(key).title} house rules", look.muted(about(key))] for key in state.systems
    }
    options[SYSTEMS_IN_USE] = ["Systems in use", look.muted(listed(SYSTEMS(key).title for key in state.systems))]
    return PickView("House rules", options, [Column(width=26), Column(grow=1)])


def about(key: str) -> str:
    return SYSTEM_VIEWS(key).settings_elsewhere or count(len(settings(key)), "setting")


def systems_field(on: tuple[str, ...]) -> Field:
    return Field("systems", "Systems", ",".join(on), options={key: SYSTEMS(key).title for key in SYSTEMS}, many=True)


def systems_form(state: State) -> FormView[Command]:
    fields, intro = [systems_field(state.systems)], ["A system that is turned off keeps its sheets."]
    return FormView("Systems", fields, lambda values: ChooseSystems(ticked(values["systems"])), intro)


def settings_form(state: State, key: str) -> FormView[Command]:
    fields = [_field(setting, state) for setting in settings(key)]
    title, intro = f"{SYSTEMS(key).title} house rules", ["A change affects later actions only."]
    return FormView(title, fields, lambda values: ChangeRules(changed(fields, values)), intro)


def _field(setting: Setting, state: State) -> Field:
    options = {choice: choice for choice in setting.choices} or None
    hint = f"{setting.description} The default is {setting.default}."
    return Field(setting.id, setting.title, str(setting.value(state)), hint, options)
