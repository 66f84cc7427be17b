"""Telling the GM that another copy of the campaign holds entries which its save lacks."""

from collections.abc import Callable
from time import monotonic

from xptui.common.key_names import key_for
from xptui.common.text import count
from xptui.core.ports import Backup
from xptui.core.views import look
from xptui.ui.app import Xptui

QUIET_SECONDS = 1.0


class CopyNotice:
    """The choice opens by itself once, and only where it takes no key that was meant for something else."""

    def __init__(self, app: Xptui, choose: Callable[[], None]) -> None:
        self.text: look.Text = ""
        """For the status line, whenever that has nothing else to say."""
        self._app, self._choose = app, choose
        self._offered: set[Backup] = set()
        self._timing = False

    def follow(self) -> None:
        app, before = self._app, self.text
        copies = app.seat.campaign.other_copies if app.has_campaign and app.seat.actor.is_gm else ()
        lacks = count(sum(len(each.only_there) for each in copies), "entry", "entries")
        self.text = (
            look.warn(
                f"! Another copy holds {lacks} that this save lacks. {key_for('app.copies', 'V')} lets you choose."
            )
            if copies
            else ""
        )
        if self.text != before and (not before or app.status == before):
            app.say("")
        if not copies or copies[0].files[0] in self._offered:
            return
        last = app.key_queue.last_key
        if not app.top.is_modal and (last is None or (app.tab == "roster" and monotonic() - last > QUIET_SECONDS)):
            self.mark_offered()
            self._choose()
        elif not self._timing:
            self._timing = True
            app.set_timer(QUIET_SECONDS / 4, self._again)

    def mark_offered(self) -> None:
        self._offered.update(file for each in self._app.seat.campaign.other_copies for file in each.files)

    def _again(self) -> None:
        self._timing = False
        self.follow()
