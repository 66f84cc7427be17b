"""Where a server listens, and what to type to reach it."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import ip_address
from typing import Any

import ifaddr

from xptui.common.refusal import Refused
from xptui.common.text import shell_word
from xptui.core.host_controls import EVERYWHERE, Web


def join_line(listening: str, port: int) -> str:
    host = _reached_at(listening)
    return f"ssh {host}" if port == 22 else f"ssh -p {port or 'PORT'} {host}"


def web_address(listening: str, port: int) -> str:
    host = _reached_at(listening)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def for_the_room(campaign: str, web: Web | None) -> str:
    """The command that serves a campaign to every device on the network."""
    return f"xptui serve {shell_word(campaign)}{f' --web {web.port}' if web else ''} --host {EVERYWHERE}"


def first_of(sockets: Iterable[tuple[Any, ...]]) -> tuple[str, int]:
    """Of the addresses on which a name has a server listen, the one to tell people. IPv4 comes first."""
    host, port, *_ = min(sockets, key=lambda at: ":" in at[0])
    return host, port


def is_loopback(listening: str) -> bool:
    return ip_address(listening).is_loopback


def refusal(error: OSError, host: str, port: int) -> Refused:
    if error.errno == errno.EADDRINUSE:
        return Refused(f"Port {port} is in use, perhaps by another xptui. Stop that, or choose another port.", "port")
    if error.errno == errno.EACCES:
        return Refused(f"Port {port} needs special rights. Choose one above 1023.", "port")
    return Refused(f"{host} is not an address of this computer. Use 127.0.0.1 for it alone, or 0.0.0.0 for the room.")


def _reached_at(listening: str) -> str:
    """For a server that listens on every address, the one that the room is likeliest to reach."""
    if not ip_address(listening).is_unspecified:
        return listening
    found = [ip_address(str(each.ip)) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4]
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    # Home networks come first, and 172.16/12 last, where container bridges live.
    return min(
        usable,
        key=lambda each: (not each.startswith("192.168."), each.startswith("172.")),
        default=socket.gethostname(),
    )
