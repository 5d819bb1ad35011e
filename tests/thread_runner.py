"""Runs the engine's jobs in this process, which is quicker than starting Python for each."""

import msgspec

from recorder.reviews.processes import ProcessRunner


class ThreadRunner(ProcessRunner):
    def outputs(self, job):
        return (msgspec.json.encode(output) + b"\n" for output in job.work(job.request))
