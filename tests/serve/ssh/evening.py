"""A whole evening: the GM's app, `xptui serve`, a TV and the players, each a process in a terminal of its own.

The guests are OpenSSH clients with no key. `python -m tests.serve.ssh.evening` plays it with five players.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from tests.bench.terminal import Terminal
from tests.helpers import add, begin, seat_at
from xptui.storage.folder import Folder
from xptui.systems.anime.state import Anime
from xptui.systems.percentile.commands.awards import MarkSkill
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.state import Percentile

NAMES = ("Mira", "Tobin", "Zoë", "Harl", "Kestrel")
PHONE, LAPTOP = (45, 30), (80, 24)
XPTUI = (sys.executable, "-m", "xptui")

_OPTIONS = (
    "PubkeyAuthentication=no",
    "IdentityAgent=none",
    "LogLevel=error",
    "StrictHostKeyChecking=no",
    f"UserKnownHostsFile={os.devnull}",
)
_ON_ITS_TERMINAL = "import fcntl,os,sys,termios; fcntl.ioctl(0,termios.TIOCSCTTY,0); os.execvp('ssh',sys.argv[1:])"
"""`ssh` asks for a code only on its controlling terminal."""


class Room:
    def __init__(self, stack, saves):
        self._stack, self._open = stack, {}
        self.env = os.environ | {"XPTUI_SAVES": str(saves), "TERM": "xterm-256color"}

    def start(self, *command, size=LAPTOP):
        own = self._stack.enter_context(ExitStack())
        terminal = own.enter_context(Terminal(command, self.env, size))
        self._open[terminal] = own
        return terminal

    def join(self, port, code, size=LAPTOP):
        ssh = ("ssh", "-F", os.devnull, *(f"-o{each}" for each in _OPTIONS), "-p", port, "127.0.0.1")
        client = self.start(sys.executable, "-c", _ON_ITS_TERMINAL, *ssh, size=size)
        self.sees(client, "code")
        client.send(code, "enter")
        return client

    def drop(self, terminal):
        self._open.pop(terminal).close()

    def sees(self, terminal, *texts):
        self.until(lambda: all(text in terminal.text for text in texts), lambda: f"No {texts} in:\n{terminal.text}")

    def until(self, holds, explain):
        """Every terminal is read meanwhile, as a real one would be."""
        deadline = monotonic() + 60
        while not holds():
            assert monotonic() < deadline, explain()
            for each in self._open:
                each.settle(0.01)

    def press(self, terminal, keys, *then):
        terminal.send(*keys)
        self.sees(terminal, *then)


def play(folder, players):
    """The first player's dice are real, and the second asks for a new skill. The last drops out and comes back."""
    seat, names = begin("percentile", "anime", library=folder), NAMES[:players]
    sheets = {"percentile": {"Lore (mental)": 2, "Sword (physical)": 3}, "anime": {"exp": 100, "Strength": 50}}
    ids = [add(seat, name, **sheets) for name in names]
    for id in ids:
        for skill in Percentile.of(seat.state).sheet(id).skills:
            seat.run(MarkSkill(id, skill))
    with ExitStack() as stack:
        _evening(Room(stack, folder.path), names)

    seat = seat_at(folder.store("test"))
    made = [each for n in seat.ledger.find() for each in seat.ledger.events(n) if isinstance(each, RollsMade)]
    dice = {each.character: [[die.value for die in skill.dice()] for skill in each.skills] for each in made}
    assert len(made) == players and dice[ids[0]][0] == [71, 32, 99]
    assert [list(map(len, dice[id])) for id in ids] == [[3, 2, 1] if id == ids[1] else [3, 2] for id in ids]
    assert [Anime.of(seat.state).sheet(id).exp for id in ids] == [80] * players
    seat.campaign.check()


def _evening(room, names):
    server, gm = room.start(*XPTUI, "serve", "test", "--port", 0), room.start(*XPTUI, "open", "test", size=(120, 40))
    room.sees(server, "Host key")
    port, code = re.search(r"ssh -p (\d+) 127\.0\.0\.1\s+Join code +(\S+)", server.text).groups()
    invite = (subprocess.check_output([*XPTUI, "invite", "test", name, "--json"], env=room.env) for name in names)
    codes = [json.loads(said)["code"] for said in invite]
    tv, players = (
        room.join(port, code),
        [room.join(port, each, PHONE if n % 2 else LAPTOP) for n, each in enumerate(codes)],
    )
    for each in (*players, tv):
        room.sees(each, "Party")
    room.sees(gm, f"{len(names) + 1} joined")

    room.press(gm, "a", "Title")
    room.press(gm, ["ctrl+s"], "● Block")
    room.press(gm, ["ctrl+s"], "● Character rolls")
    room.press(gm, ["8", "enter"] * len(names), "● Exp")
    room.press(gm, ["ctrl+s"], "● Review")
    room.press(gm, ["enter"], "To roll")
    for player, name in zip(players, names, strict=True):
        room.sees(player, f"{name} · run 1")
    for player in players:
        player.send("3")
    room.until(lambda: gm.text.count("placing") == len(names), lambda: gm.text)

    room.drop(players[-1])
    players[-1] = room.join(port, codes[-1], PHONE)
    room.sees(players[-1], "Party")
    room.press(players[-1], ["d"], "Experience 3/30")
    players[-1].send("down")
    for player in players:
        player.send("2")
    room.sees(gm, "Experience 5/30")

    room.press(gm, ["enter", "71 32 "], "Lore 2/3")
    room.sees(players[0], "71 32")
    room.press(players[0], "r", "The GM is typing your dice")
    room.press(players[1], "n", "New skill")
    room.press(players[1], ["Juggling", "tab", "At the fair", "tab", "right", "ctrl+s"], "Juggling")
    room.press(players[1], ["right", "1", "r"], "approval")
    for player in players[2:]:
        player.send("r")
    room.sees(gm, "waits for approval", "answer")
    room.press(gm, ["\x07"], "Juggling")
    room.press(gm, ["y", "99 "], "Lore 3/3")
    room.press(gm, ["escape", "r"], "The dice")
    for player in players:
        room.sees(player, "The dice")
    room.sees(tv, "▶")

    for player in players:
        room.press(player, "s", "In play")
        room.press(player, ["right"], "Cart")
        room.press(player, ["1", "enter"], "Total 20 exp")
    for player in players:
        player.send("p")
    for player in players:
        room.sees(player, "80 exp")
    room.sees(tv, "bought +1 Strength")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XPTUI_STATE"] = str(Path(scratch, "state"))
        play(Folder(Path(scratch, "saves")), len(NAMES))
    print(f"{len(NAMES)} players and a TV played the evening, and all that they did is in the save once.")
