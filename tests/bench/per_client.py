"""The usual way to put a terminal app on SSH: a process for each client. It is given the command to run."""

import asyncio
import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios

import asyncssh


async def run_one(client):
    ours, theirs = pty.openpty()
    width, height, *_ = client.term_size
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
    program = subprocess.Popen(sys.argv[2:], stdin=theirs, stdout=theirs, stderr=theirs)
    await client.redirect(stdout=open(ours, "rb", buffering=0))  # noqa: SIM115, PTH123
    await client.wait_closed()
    program.kill()
    program.wait()
    os.close(theirs)


async def main():
    server = await asyncssh.listen(
        "127.0.0.1",
        0,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        authorized_client_keys=sys.argv[1],
        process_factory=run_one,
        encoding=None,
        line_editor=False,
        gss_host=None,
    )
    print(f"Join with ssh -p {server.get_port()} 127.0.0.1", flush=True)
    await server.wait_closed()


asyncio.run(main())
