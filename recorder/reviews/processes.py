"""Runs the engine in a process of the lowest priority, so that no scorer waits for it."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec


def command_for(module: str) -> tuple[str, ...]:
    # With -P, a folder called `replay` in the working directory cannot stand in for ours.
    return sys.executable, "-P", "-m", module


def tell(value: object) -> None:
    """A worker's line of output. If the server has gone, this fails, and so ends the process."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


@contextmanager
def working(command: Sequence[str], job: bytes, seconds: float) -> Iterator[Iterator[bytes]]:
    """Gives the whole lines that it prints. It is ended with the block, or when its time is up."""
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    ) as process:
        assert process.stdin and process.stdout
        if sys.platform != "win32":
            with suppress(OSError):  # It may have ended already.
                os.setpriority(os.PRIO_PROCESS, process.pid, 19)
                if sys.platform == "linux":  # Or it would finish its slice before a tap got in.
                    os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))
        overdue = threading.Timer(seconds, process.kill)
        overdue.daemon = True
        overdue.start()
        try:
            with process.stdin:
                process.stdin.write(job)
            yield (line for line in process.stdout if line.endswith(b"\n"))
        finally:
            overdue.cancel()
            process.kill()
