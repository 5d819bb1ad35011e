"""The real `kifuda serve`, in a process of its own on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

from tests.client import Client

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
        time.sleep(0.05)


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
        with self.output.open("ab") as output:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=output, stderr=output
            )
        wait_until(self._is_up, "the server to start")

    def __exit__(self, *_):
        self.kill()

    def _is_up(self):
        assert self.process.poll() is None, self.output.read_text(encoding="utf-8")
        return self.answers()

    def answers(self):
        try:
            with fetch(f"{self.url}/static/icon.svg", timeout=5):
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
