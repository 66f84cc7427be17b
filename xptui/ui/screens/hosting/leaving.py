"""An app hosts only the campaign that it has open, so that its GM sees every guest and every request."""

import asyncio

from xptui.common.text import count
from xptui.core.host_controls import HostControls
from xptui.ui.app import Xptui
from xptui.ui.widgets.question import confirmed


async def stop_hosting(app: Xptui) -> bool:
    """Before another campaign is opened. False if the GM would rather stay."""
    seat, hosted = app.seat, HostControls(app.seat).hosted
    details = [f"That disconnects {count(len(hosted.guests), 'guest')}."] if hosted and hosted.guests else []
    if seat.approvals.requests:
        details.append(f"{count(len(seat.approvals.requests), 'request')} will wait until you open it again.")
    stopping = await confirmed(app, f"Stop hosting “{seat.campaign.name}”, to open another?", "Yes", *details)
    if stopping and app.host:
        await asyncio.to_thread(app.host.stop)
    return stopping
