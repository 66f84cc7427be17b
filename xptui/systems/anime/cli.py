"""`xptui award`: anime exp, outside the wizard."""

import click

from xptui.cli_common.campaigns import campaign_argument, perform, saves_option, seat_at
from xptui.cli_common.registry import SystemCli
from xptui.common.numbers import whole
from xptui.common.refusal import require


@click.command()
@campaign_argument
@click.argument("names", metavar="NAME...", nargs=-1)
@click.option("--exp", metavar="N", help="What each of them gets. With --deed, the middle of its range by default.")
@click.option("--reason", metavar="TEXT", default="", help="What it is for. The players see it.")
@click.option("--deed", metavar="TEXT", help="A few letters of a deed in the catalogue, whose range then applies.")
@click.option("--all", "everyone", is_flag=True, help="Award everyone who is present.")
@click.option("--override", metavar="REASON", help="Go outside the deed's range.")
@click.option("--answer", metavar="WORD", default="", help="For anyone who is on a course: skip or forfeit.")
@saves_option
def award(
    campaign: str,
    names: tuple[str, ...],
    exp: str | None,
    reason: str,
    deed: str | None,
    everyone: bool,
    override: str | None,
    answer: str,
) -> None:
    """Award anime exp to one character or several."""
    from xptui.systems.anime.commands.awards import AwardExp
    from xptui.systems.anime.rules.awards import MAX_AWARD, deed_named, offered
    from xptui.systems.anime.state import Anime

    require(names or everyone, "Name a character, or pass --all for everyone present.")
    require(deed or (exp is not None and reason.strip()), "Pass --exp N and --reason TEXT, or --deed TEXT.")
    seat = seat_at(campaign)
    state = seat.state
    characters = [*map(state.named, names), *(state.present if everyone else ())]
    row = deed_named(deed, Anime.of(state).deeds) if deed else None
    amount = offered(row) if row and exp is None else whole(exp or "", "An award of exp", 1, MAX_AWARD)
    ids = tuple(dict.fromkeys(each.id for each in characters))
    after = perform(seat, AwardExp(ids, amount, row.key if row else "", reason), override, answer).after
    for id in ids:
        click.echo(f"{after.name_of(id)} has {Anime.of(after).sheet(id).exp:,} exp.")


CLI = SystemCli(commands=[award])
