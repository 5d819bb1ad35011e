"""The server's `Runner`: a process of low priority for each job, so that no scorer waits."""

import os
import pkgutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec

from recorder.reviews.queue import Job, Outputs

# With -P, a folder called `replay` in the working directory cannot stand in for ours.
WORKER = (sys.executable, "-P", "-m", __name__)
_NICENESS = 10  # Any lower a priority, and a job would barely move while the machine is busy.


class ProcessRunner:
    def schedule(self, step: Callable[[], bool]) -> None:
        def run() -> None:
            while step():
                pass

        threading.Thread(target=run, daemon=True).start()

    def outputs(self, job: Job) -> Outputs:
        with subprocess.Popen(
            (*WORKER, f"{type(job).__module__}:{type(job).__name__}"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        ) as process:
            assert process.stdin and process.stdout
            if sys.platform != "win32":
                with suppress(OSError):  # It may have ended already.
                    os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
            overdue = threading.Timer(job.longest_seconds, process.kill)
            overdue.daemon = True
            overdue.start()
            try:
                with suppress(OSError), process.stdin:
                    process.stdin.write(job.request)
                yield from (line for line in process.stdout if line.endswith(b"\n"))
            finally:
                overdue.cancel()
                process.kill()


if __name__ == "__main__":  # The worker. If the server has gone, writing fails and so ends it.
    for output in pkgutil.resolve_name(sys.argv[1]).work(sys.stdin.buffer.read()):
        sys.stdout.buffer.write(msgspec.json.encode(output) + b"\n")
        sys.stdout.buffer.flush()
