"""A page of the site whose real scripts run in Node, with no browser and no server.

Its requests go straight to the application, and its clock moves only while a test waits. Nothing is
laid out or styled, so a test of what is seen, or of what is in reach, needs a browser.
"""

import json
import subprocess
from fnmatch import fnmatch
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from werkzeug import Response

from tests.scripts.locator import Finder
from web.pages.files import site_files

_STEP_MS, _LONGEST_WAIT_MS = 250, 60_000


class Node:
    """The process that holds the pages."""

    def __init__(self, program):
        command = [program, Path(__file__).parent / "node/main.js"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, **pipes, encoding="utf-8")
        self.ids = count(1)
        self.ask(0, "learn", site_files()["scripts.js"].decode())

    def ask(self, page_id, order, *values):
        sent = json.dumps({"id": page_id, "order": order, "values": values})
        print(sent, file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        assert not reply["errors"], "\n".join(reply["errors"])
        return reply


class Request(NamedTuple):
    number: int
    method: str
    url: str
    headers: dict
    body: str | None


class Page(Finder):
    """It keeps its cookies and its storage from one address to the next, as a tab does.

    A test may replace `network`, which answers each `Request`. It gives None to lose the answer.
    """

    def __init__(self, node, app, language):
        super().__init__(self, ())
        self.network, self.is_offline = self.send, False
        self._node, self._id, self.http = node, next(node.ids), app.test_client()
        self.http.environ_base["HTTP_ACCEPT_LANGUAGE"] = language

    @property
    def url(self):
        return self.evaluate("() => location.href")

    def goto(self, address):
        answer = self.http.get(address, follow_redirects=True)
        assert answer.status_code == 200, answer.text
        reached = urlsplit(answer.request.url)._replace(fragment=urlsplit(address).fragment)
        self.ask("open", reached.geturl(), answer.text)

    def sign_in(self, key):
        self.http.get(f"/sign-in?key={key}")

    def reload(self):
        self.goto(self.url)

    def close(self):
        self._node.ask(self._id, "close")

    def send(self, request):
        sent = {"method": request.method, "headers": request.headers, "data": request.body}
        return self.http.open(request.url, **sent)

    def refuse_once(self, ending, refusal):
        """The next request to an address with that ending gets this JSON, and the status 422."""

        def network(request):
            if not request.url.endswith(ending):
                return self.send(request)
            self.network = self.send
            return Response(json.dumps(refusal), 422)

        self.network = network

    def ask(self, order, *values):
        """Gives an order to tab.js, and then answers the page until it has no more to ask."""
        reply = self._node.ask(self._id, order, *values)
        result, requests = reply.get("result"), reply["requests"]
        while requests and not reply["goesTo"]:
            request = Request(**requests.pop(0))
            reply = self._node.ask(self._id, "answer", request.number, self._answer_to(request))
            requests += reply["requests"]
        if reply["goesTo"]:
            self.goto(reply["goesTo"])
        return result

    def _answer_to(self, request):
        if self.is_offline or (answer := self.network(request)) is None:
            return None
        text = answer.get_data(as_text=True)
        return {"status": answer.status_code, "headers": [*answer.headers], "text": text}

    def evaluate(self, source, value=None):
        return self.ask("evaluate", f"(_, value) => ({source})(value)", [], value)

    def wait_until(self, condition):
        """Moves the clock on until the condition holds. Says whether it did within a minute."""
        for _ in range(_LONGEST_WAIT_MS // _STEP_MS):
            if condition():
                return True
            self.ask("wait", _STEP_MS)
        return False

    def wait_for_selector(self, selector):
        assert self.wait_until(self.locator(selector).count), f"{selector} never came"

    def wait_for_url(self, wanted):
        """`wanted` is a pattern with stars, or a function of the address."""
        fits = wanted if callable(wanted) else lambda url: fnmatch(url, wanted)
        assert self.wait_until(lambda: fits(self.url)), self.url
