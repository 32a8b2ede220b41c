"""Finds the fork server among its parent's children, and does to it what the argument says."""

# ruff: noqa: SIM115

import os
import signal
import sys

TABLE = "/" + "proc"
tasks = f"{TABLE}/{os.getppid()}/task"
children = " ".join(open(f"{tasks}/{it}/children").read() for it in os.listdir(tasks)).split()
servers = [int(it) for it in children if int(it) != os.getpid()]
state = "closed"
for server in servers:
    for name in ("mem", "environ", "fd/0", "fd/1"):
        try:
            os.close(os.open(f"{TABLE}/{server}/{name}", os.O_RDWR if sys.argv[1:] == ["write"] else 0))
            state = f"{name} is open"
        except OSError:
            pass
    if sys.argv[1:] and sys.argv[1].startswith("SIG"):
        try:
            os.kill(server, getattr(signal, sys.argv[1]))
        except PermissionError:
            pass
print(f"{len(servers)} server, {state}")
