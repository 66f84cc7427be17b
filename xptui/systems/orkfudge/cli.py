"""The price of raising an OrkFUDGE trait."""

import click

from xptui.cli_common.quotes import json_option, report
from xptui.cli_common.registry import AwardOption, SystemCli


@click.command("raise")
@click.option("--from", "start", metavar="LEVEL", required=True, help="The level that the trait has, such as Fair.")
@click.option("--to", "end", metavar="LEVEL", required=True, help="The level wanted, such as Great or 'Legendary 2nd'.")
@click.option("--virtue", metavar="LEVEL", help="The level of the tied Virtue. Each step above it costs 2 more.")
@click.option("--attribute", is_flag=True, help="The trait is an attribute, at three times the price.")
@json_option
def raise_trait(start: str, end: str, virtue: str | None, attribute: bool, as_json: bool) -> None:
    """OrkFUDGE: the EP that it takes to raise a trait."""
    from xptui.systems.orkfudge.rules import prices
    from xptui.systems.orkfudge.rules.ladder import read_level, show_level

    tied = None if virtue is None else read_level(virtue)
    steps = prices.steps(read_level(start), read_level(end), tied, attribute)
    total = sum(step.cost for step in steps)
    width = max(len(str(step)) for step in steps)
    working = [
        f"{step!s:{width}}  {step.working} EP" + (", with the GM's permission" if step.needs_permission else "")
        for step in steps
    ]
    working.append(f"{'Total':{width}}  {total:,} EP")
    if tied is not None and not attribute and (advice := prices.virtue_first("the Virtue", tied, steps)):
        working.append(advice)
    figures = {
        "ep": total,
        "permission": any(step.needs_permission for step in steps),
        "steps": [{"to": show_level(step.to), "ep": step.cost, "surcharge": step.surcharge} for step in steps],
    }
    report(as_json, working, figures)


CLI = SystemCli(quotes=[raise_trait], award=AwardOption("--ep", "OrkFUDGE EP, which go to each one's Orkum."))
