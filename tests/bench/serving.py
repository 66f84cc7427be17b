"""The shared table, joined by the OpenSSH client on loopback."""

import os
import re
import select
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from tests.bench import actions
from tests.bench.echoing import echo
from tests.bench.lab import ON_THE_ROSTER, SIZES
from tests.bench.report import figure, timed
from tests.bench.saving import bare_write
from tests.bench.terminal import resident_megabytes
from xptui.common import text
from xptui.core.campaign import POLL_SECONDS, Campaign
from xptui.core.host_controls import HostControls
from xptui.core.seat import Seat
from xptui.core.sharing.credentials import ROLES
from xptui.systems.anime.commands.awards import AwardExp

CROWDS = (1, 8, 32)
SCREENS = [each for each in actions.SCREENS if each[1] not in "af"]
"""Those that a player has."""

_OPTIONS = (
    "IdentitiesOnly=yes",
    "IdentityAgent=none",
    "LogLevel=error",
    "StrictHostKeyChecking=no",
    "UserKnownHostsFile=/dev/null",
    # Newer clients hold each key back for up to 20 ms, to hide the rhythm of the typing.
    "IgnoreUnknown=ObscureKeystrokeTiming",
    "ObscureKeystrokeTiming=no",
)
_marks = count(1000)


def run(lab):
    make_keys(lab)
    _joining(lab)
    _a_crowd(lab)
    _playing(lab)


def make_keys(lab):
    for role in ROLES:
        if not (lab.scratch / role).exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", lab.scratch / role], check=True)


class Served:
    """A server's process, and a way in for each role."""

    def __init__(self, lab, stack, *command):
        self._lab, self._stack = lab, stack
        self._server = stack.enter_context(lab.terminal(*command))
        self._server.shows(lambda shown: re.search(r"ssh -p \d+ 127", shown))
        self._port = re.search(r"ssh -p (\d+)", self._server.text)[1]

    @property
    def megabytes(self):
        self._server.settle(1)
        return resident_megabytes(self._server.process.pid)

    def ssh(self, role):
        options = [f"-o{each}" for each in _OPTIONS]
        return "ssh", "-tt", "-F", os.devnull, *options, "-i", self._lab.scratch / role, "-p", self._port, "127.0.0.1"

    def join(self, role):
        client = self._stack.enter_context(self._lab.terminal(*self.ssh(role)))
        client.shows(ON_THE_ROSTER)
        self._server.settle(0)
        return client


@contextmanager
def hosting(lab, name, *options):
    """A server for a fresh copy of a campaign, and the GM's seat in this process."""
    gm = Seat(Campaign(lab.fresh(name).store(name)))
    player = gm.state.named(ON_THE_ROSTER).id
    gm.run(AwardExp((player,), 5000, reason="To spend"))
    for role in ROLES:
        HostControls(gm).add_key((lab.scratch / f"{role}.pub").read_text(), role, player if role == "player" else None)
    with ExitStack() as stack:
        yield Served(lab, stack, lab.xptui, "serve", name, "--port", 0, *options), gm


def _joining(lab):
    lab.report.table("Joining over SSH")
    for name, title in SIZES.items():
        with hosting(lab, name) as (ours, _), ExitStack() as stack:
            per_client = (sys.executable, Path(__file__).with_name("per_client.py"), lab.scratch / "table.pub")
            theirs = Served(lab, stack, *per_client, lab.xptui, "open", name, "--screen", "table")
            ways = {"table": ours.ssh("table"), "player": ours.ssh("player"), "theirs": theirs.ssh("table")}
            took = lab.side_by_side({way: partial(lab.start, ON_THE_ROSTER, *ssh) for way, ssh in ways.items()})
        for role in ("table", "player"):
            lab.report.row(f"First frame, {role}, {title}", took[role], "a process each", took["theirs"], quicker=2)
    with lab.app("demo") as app:
        process = app.megabytes
    for work, role, keys in (("table", "table", ""), ("player", "player", ""), ("player who shops", "player", "s")):
        with hosting(lab, "demo") as (served, _):
            each = _megabytes_each(served, role, keys)
        lab.report.row(f"Memory for each {work}", each, f"a process is {process:.0f} MB", at_most=5, unit="MB")
    with hosting(lab, "demo") as (served, _):
        each = _megabytes_each(served, "player", [key for _, key, _ in SCREENS])
    lab.report.row("Memory for each player who has opened every screen", each, at_most=5, unit="MB")


def _megabytes_each(served, role, keys, clients=8):
    """The first client is not counted, since it fills caches that all of them share."""
    held = []
    for number in range(1 + clients):
        client = served.join(role)
        for key in keys:
            client.time(key)
        if number in (0, clients):
            held.append(served.megabytes)
    return (held[1] - held[0]) / clients


def _a_crowd(lab):
    report, rounds = lab.report, 3 * lab.rounds
    report.table("A crowd over SSH")
    with hosting(lab, "demo") as (served, gm), lab.app("demo") as local:
        typists = {"The GM's echo": local, "The echo of a GM over SSH": served.join("gm")}
        for typist in typists.values():
            typist.time("n")
            typist.time("zq", "zq")
        typing = {name: partial(echo, typist) for name, typist in typists.items()}
        tables = []
        typing["The GM's echo as a change goes out"] = partial(_echo_during_a_change, gm, local, tables)
        alone = lab.side_by_side(typing, rounds)
        for crowd in CROWDS:
            tables += [served.join("table") for _ in range(crowd - len(tables))]
            took = median(reach(change(gm), tables) for _ in range(rounds))
            report.row(f"From another process's save to the last of {text.count(crowd, 'client')}", took)
        for name, took in lab.side_by_side(typing, rounds).items():
            report.row(f"{name}, {len(tables)} clients held", took, "none", alone[name], at_most=2)
    for name in list(SIZES)[1:]:
        with hosting(lab, name) as (served, gm):
            tables = [served.join("table")]
            took = median(reach(change(gm), tables) for _ in range(lab.rounds))
        report.row(f"From another process's save to 1 client, {SIZES[name]}", took)


def change(gm):
    """Award some exp, for a reason that has never been given."""
    reason = f"m{next(_marks)}"
    # Changes that kept step with the server's polling would all be early for it, or all late.
    sleep(0.1 + hash(reason) % 100 / 1000)
    gm.run(AwardExp((gm.state.party[0].id,), 1, reason=reason))
    return reason


def reach(reason, tables):
    """Milliseconds until every client has a change. Their bytes are searched, since to draw them would take longer."""
    saved, mark, waiting = perf_counter(), reason.encode(), dict.fromkeys(tables, b"")
    while waiting:
        ready, _, _ = select.select(list(waiting), [], [], 60)
        assert ready, "A client never had the change."
        for table in ready:
            waiting[table] += os.read(table.fileno(), 1 << 16)
            if mark in waiting[table]:
                del waiting[table]
    return (perf_counter() - saved) * 1000


def _echo_during_a_change(gm, typist, tables):
    typist.send("backspace", "backspace", "z")
    typist.settle()
    before, reason = typist.text.count("zq"), change(gm)
    sleep(POLL_SECONDS * (hash(reason) % 100) / 100)
    sent = typist.send("q")
    took = (typist.shows(lambda shown: shown.count("zq") > before) - sent) * 1000
    reach(reason, tables)
    return took


def _playing(lab):
    took = {}
    for name in SIZES:
        with hosting(lab, name) as (served, gm):
            # The first player to open a screen fills caches that the later ones share.
            opened = [_opening(served) for _ in range(2 + lab.rounds // 2)][1:]
            player = served.join("player")
            player.time("/")
            player.time("zq", "zq")
            took[name] = lab.side_by_side({"A typed key to its echo": partial(echo, player)}, 3 * lab.rounds)
            took[name] |= {work: median(each[work] for each in opened) for work in opened[0]}
            player.time("escape")
            player.time("s")
            write = partial(bare_write, lab.scratch / "bare", gm.campaign.store.path.read_bytes())
            buying = lab.side_by_side({"buy": partial(_buy, player), "write": partial(timed, write)})
            took[name]["Buy, less the bare write"] = buying["buy"] - buying["write"]
    lab.report.table("A player over SSH, in ms", ("Work", *SIZES.values(), "Longest ÷ demo", "Target"))
    for work, on_the_demo in took["demo"].items():
        ratio = took["100000"][work] / on_the_demo
        figures = [figure(took[name][work]) for name in SIZES]
        lab.report.cells(work, *figures, f"{figure(ratio)}×", lab.report.verdict("≤ 2×", ratio <= 2))


def _opening(served):
    player = served.join("player")
    took = {f"Open {title}": player.time(key, wanted) for title, key, wanted in SCREENS}
    player.send("q")
    return took


def _buy(player):
    points = next(_marks) % 40 + 1
    player.time(str(points))
    return player.time("enter", lambda shown: re.search(rf"✓.* by {points}\b", shown))
