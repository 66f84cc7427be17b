"""The form that renames a skill for the party, or merges it into another."""

from xptui.common.refusal import require
from xptui.common.text import alphabetical
from xptui.core.registry import SYSTEMS
from xptui.core.state import Character, State
from xptui.core.trait_names import RenameTrait
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field, Values


def rename_form(state: State, system: str, character: Character, chosen: str | None) -> FormView[RenameTrait]:
    """`chosen` is the id of the trait under the cursor."""
    form = SYSTEMS(system).form.at(state)
    own = {each.id: each.name for each in form.traits(state, character.id)}
    names = sorted({each.name for id in state.characters for each in form.traits(state, id)}, key=alphabetical)
    require(names, f"No one has a {form.trait} yet.")
    fields = [
        Field("name", form.trait.capitalize(), own.get(chosen or "", ""), "Type a few letters.", {n: n for n in names}),
        Field("new_name", "Should be", hint="→ completes a name.", needed=True, suggest=names, change=None),
        Field("character", "For", options={"": "everyone", character.id: f"only {character.name}"}),
    ]
    if form.values_add_up:
        fields.append(Field("add", "If merged", "yes", options={"yes": "add the two up", "": "keep the higher"}))

    def build(values: Values) -> RenameTrait:
        whose = values["character"] or None
        return RenameTrait(system, values["name"], values["new_name"], whose, bool(values.get("add")))

    intro = [look.muted("On a sheet that already has the new name, the two are merged, with their history.")]
    return FormView(f"Rename or merge a {form.trait}", fields, build, intro)
