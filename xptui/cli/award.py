"""`xptui award`, with an option for each system's reward."""

import click

from xptui.cli_common.campaigns import campaign_argument, perform, saves_option, seat_at
from xptui.cli_common.registry import SYSTEM_CLIS
from xptui.common.refusal import require
from xptui.common.text import best_match, listed

_OPTIONS = {key: option for key in SYSTEM_CLIS if (option := SYSTEM_CLIS(key).award)}


@click.command(params=[click.Option([each.name, key], metavar="N", help=each.help) for key, each in _OPTIONS.items()])
@campaign_argument
@click.argument("names", metavar="NAME...", nargs=-1)
@click.option("--reason", metavar="TEXT", default="", help="What it is for. The players see it.")
@click.option("--deed", metavar="TEXT", help="A few letters of a deed in the catalogue, whose range then applies.")
@click.option("--all", "everyone", is_flag=True, help="Award everyone who is present.")
@click.option("--split", is_flag=True, help="N is a total, to be shared equally. Otherwise each gets N.")
@click.option("--override", metavar="REASON", help="Go outside the deed's range.")
@click.option("--answer", metavar="WORD", default="", help="For anyone who is on a course: skip or forfeit.")
@saves_option
def award(
    campaign: str,
    names: tuple[str, ...],
    reason: str,
    deed: str | None,
    everyone: bool,
    split: bool,
    override: str | None,
    answer: str,
    **amounts: str | None,
) -> None:
    """Give an award to one character or several."""
    from xptui.core.awards import Award, read_amount, reward_of
    from xptui.core.registry import systems_of

    given = {key: typed for key, typed in amounts.items() if typed is not None}
    options = listed((f"{each.name} N" for each in _OPTIONS.values()), "or")
    require(names or everyone, "Name a character, or pass --all for everyone present.")
    require(len(given) <= 1, f"Pass only one of {options}.")
    require(deed or (given and reason.strip()), f"Pass --reason TEXT with one of {options}; or pass --deed TEXT.")
    seat = seat_at(campaign)
    state = seat.state
    ids = tuple(dict.fromkeys(each.id for each in (*map(state.named, names), *(state.present if everyone else ()))))
    rewards = {key: reward_of(state, key) for key in given} or {
        each.key: reward for each in systems_of(state) if (reward := each.reward())
    }
    deeds = {each: key for key, reward in rewards.items() for each in reward.deeds(state) if each.key}
    require(deeds or not deed, "No deeds are listed for that award. Pass an amount and --reason TEXT.")
    row = best_match(deed, list(deeds), lambda each: each.label, "deed") if deed else None
    system = deeds[row] if row else next(iter(given))
    reward = rewards[system]
    amount = read_amount(given.get(system, str(row and row.offered)), reward, split)
    after = perform(seat, Award(system, ids, amount, reason, row.key if row else "", split), override, answer).after
    for id in ids:
        click.echo(f"{after.name_of(id)} has {reward.show(reward.held(after, id))}.")
