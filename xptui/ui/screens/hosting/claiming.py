"""A guest says which character they play."""

from xptui.common.refusal import Refused
from xptui.core.sharing.visit import Visit
from xptui.core.views import hosting, look
from xptui.core.views.fields import Field
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.pick import Pick

_INVITED = "invited"


async def claim(app: Xptui) -> None:
    seat, visit = app.seat, app.presence.visit
    if visit is None:
        raise Refused("That is for someone who has joined a server.")
    options = {
        id: [look.join("I play ", name)] for id, (name,) in hosting.playable(seat.state, seat.actor.characters).items()
    }
    options[_INVITED] = [look.info("I have an invitation code")]
    chosen = await app.ask(Pick("Who do you play?", options))
    if chosen == _INVITED:
        await app.ask(_CodeForm(visit))
    elif chosen:
        asked = await visit.ask_to_play(chosen)
        app.say(look.warn(f"… You asked to play {seat.state.name_of(chosen)}. Waiting for the GM."))
        app.presence.join(seat, asked)


class _CodeForm(Form[bool]):
    def __init__(self, visit: Visit) -> None:
        super().__init__("Your invitation", [Field("code", "Code", needed=True)], bool)
        self._visit = visit

    async def finish(self) -> bool:
        await self._visit.use_invitation(self.fields.values["code"])
        return True
