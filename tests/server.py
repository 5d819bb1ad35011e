"""The real `kifuda serve`, in a process of its own on loopback."""

import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

from tests.client import Client
from web.cli import main

KIFUDA = (sys.executable, "-m", "web")
fetch = build_opener(ProxyHandler({})).open


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


class Server:
    def __init__(self, log_path, *options, program=KIFUDA):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*program, "serve", "--port", str(self.port), *options]
        self.environment = os.environ | {"KIFUDA_DB": str(log_path), "KIFUDA_KEY": Client.KEY}
        self.output = log_path.with_suffix(".output")

    def __enter__(self):
        self.start()
        return self

    def start(self):
        self.process = self._launch()
        wait_until(self._is_up, "the server to start")

    def _launch(self):
        with self.output.open("ab") as output:
            return subprocess.Popen(
                self.command, env=self.environment, stdout=output, stderr=output
            )

    def __exit__(self, *_):
        self.kill()

    def _is_up(self):
        assert self.process.poll() is None, self.output.read_text(encoding="utf-8")
        return self.answers()

    def answers(self):
        try:
            with fetch(f"{self.url}/_ui/files/any/icon.svg", timeout=5):
                return True
        except OSError:
            return False

    def text(self, path):
        with fetch(self.url + path, timeout=30) as response:
            return response.read().decode()

    def post(self, path, **body):
        """The status and JSON of a write by the organiser."""
        content = json.dumps({"key": uuid4().hex} | body).encode()
        return self.send(path, content)

    def send(self, path, content):
        request = Request(self.url + path, content, {"Authorization": f"Bearer {Client.KEY}"})
        try:
            response = fetch(request, timeout=30)
        except HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def children(self):
        """The ids of the processes that the server has started. Only Linux is asked."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(pid) for each in lists for pid in each.read_text().split()]

    def interrupt(self):
        """As Ctrl+C does. Gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()
        wait_until(lambda: not self.answers(), "the server's worker to end")


class ForkedServer(Server):
    """The same command, forked from a process that has done the imports and compiled the templates.

    It starts several times as fast. A test of starting, or of what is installed, needs `Server`.
    """

    def __init__(self, log_path, *options):
        super().__init__(log_path, *options)

    def _launch(self):
        if sys.platform != "linux":  # Windows cannot fork, and macOS cannot safely.
            return super()._launch()
        self.output.touch()
        return Fork(self.command[len(KIFUDA) :], self.environment, self.output)


class Fork:
    """Runs `kifuda`, and answers as a `Popen` does."""

    def __init__(self, arguments, environment, output):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.warm_start"])
        self._process = context.Process(target=run_kifuda, args=(arguments, environment, output))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds=None):
        self._process.join(seconds)
        assert self.poll() is not None, "gave up waiting for the server to end"
        return self.poll()


def run_kifuda(arguments, environment, output):
    os.environ.clear()
    os.environ.update(environment)
    with output.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    import_module("tests.warm_start")  # A failure to preload it is silent, and this one is not.
    multiprocessing.set_start_method("fork", force=True)  # Or granian would spawn a cold worker.
    main(arguments)
