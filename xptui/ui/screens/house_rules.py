"""The campaign's systems and settings, in forms made from what each system declares."""

from xptui.common.text import count, listed
from xptui.core.house_rules import ChangeRules, ChooseSystems, Setting, settings
from xptui.core.registry import SYSTEMS
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, ticked
from xptui.core.views.lists import Column
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.ui.app import Xptui
from xptui.ui.registry import SYSTEM_UIS
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick


def systems_field(on: tuple[str, ...]) -> Field:
    return Field("systems", "Systems", ",".join(on), options={key: SYSTEMS(key).title for key in SYSTEMS}, many=True)


async def change(app: Xptui) -> None:
    state = app.seat.state
    options: dict[str, list[look.Text]] = {
        key: [f"{SYSTEMS(key).title} house rules", look.muted(_about(key))] for key in state.systems
    }
    options["systems"] = ["Systems in use", look.muted(listed(SYSTEMS(key).title for key in state.systems))]
    chosen = await app.ask(Pick("House rules", options, [Column(width=26), Column(grow=1)]))
    if chosen == "systems":
        intro = ["A system that is turned off keeps its sheets."]
        fields = [systems_field(state.systems)]
        await app.ask(CommandForm("Systems", fields, lambda values: ChooseSystems(ticked(values["systems"])), intro))
    elif chosen and not settings(chosen):
        app.go(SYSTEM_UIS(chosen).tabs[0].name)
        app.say(look.info(_about(chosen)))
    elif chosen:
        fields = [_field(setting, state) for setting in settings(chosen)]
        before = {field.key: field.value for field in fields}
        form = CommandForm(
            f"{SYSTEMS(chosen).title} house rules",
            fields,
            lambda values: ChangeRules({id: value for id, value in values.items() if value != before[id]}),
            ["A change affects later actions only."],
        )
        await app.ask(form)


def _about(key: str) -> str:
    return SYSTEM_VIEWS(key).settings_elsewhere or count(len(settings(key)), "setting")


def _field(setting: Setting, state: State) -> Field:
    options = {choice: choice for choice in setting.choices} or None
    hint = f"{setting.description} The default is {setting.default}."
    return Field(setting.id, setting.title, str(setting.value(state)), hint, options)
