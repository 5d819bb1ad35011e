"""`kifuda serve`, on the real servers."""

import json
import re
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path

import pytest

from tests.client import Client
from tests.server import KIFUDA, ForkedServer, Server, wait_until
from tests.sheets import sheet
from web.hosting.server import IDLE_SECONDS
from web.hosting.systems import raise_file_limit

WITHOUT_GRANIAN = "import sys; sys.modules['granian'] = None; from web.cli import main; main()"
on_each_server = pytest.mark.parametrize(
    "program", [KIFUDA, (sys.executable, "-c", WITHOUT_GRANIAN)], ids=["usual", "waitress"]
)


@on_each_server
def test_a_match_is_recorded_and_shown(log_path, kifuda, write, program):
    with Server(log_path, program=program) as server:
        assert server.post("/api/matches", sheet=sheet("kds", header="id: m1"))[0] == 201
        line = {"key": "k", "head": 1, "line": "A play 金野"}
        with ThreadPoolExecutor(4) as pool:
            sent = [pool.submit(server.post, "/api/matches/m1/events", **line) for _ in range(4)]
        assert sorted(each.result()[0] for each in sent) == [200, 200, 200, 201]
        assert "金野" in server.text("/matches/m1")

        in_chunks = iter([json.dumps(line).encode()])
        assert server.send("/api/matches/m1/events", in_chunks) == (200, {"head": 3})

        kifuda("import", write(sheet("kds", header="id: m2")))
        assert "/matches/m2" in server.text("/")
        assert "Demo" not in server.text("/")
    assert f"{server.url}/sign-in?key={Client.KEY}" in server.output.read_text(encoding="utf-8")


@on_each_server
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there")
def test_after_ctrl_c_the_logs_own_file_holds_everything(log_path, tmp_path, kifuda, program):
    with Server(log_path, program=program) as server:
        server.post("/api/matches", sheet=sheet("kds"))
        assert server.interrupt() == 0
    assert "Traceback" not in server.output.read_text(encoding="utf-8")
    copy = shutil.copy(log_path, tmp_path / "copy.db")
    assert "1 match" in kifuda("verify", "--db", copy).stdout


def test_without_kifuda_key_the_link_has_the_logs_own_key(log_path, store):
    server = ForkedServer(log_path)
    del server.environment["KIFUDA_KEY"]
    with server:
        (key,) = re.findall(r"sign-in\?key=(\S+)", server.output.read_text(encoding="utf-8"))
        assert server.post("/api/matches", sheet=sheet("kds"))[0] == 401
    assert key == store.access.organiser_key()


def test_the_demo_is_labelled_and_has_a_log_of_its_own(log_path, kifuda, write):
    kifuda("import", write(sheet("kds", header="id: mine")))
    before, lists = log_path.read_bytes(), []
    for _ in range(2):
        with ForkedServer(log_path, "--demo") as server:
            lists.append(server.text("/"))
            replay = server.text(re.search(r'href="(/matches/[^"]+)"', lists[-1])[1])
    assert "simulated" in lists[0] and "simulated" in replay
    assert "/matches/mine" not in lists[0]
    assert lists[0] == lists[1]
    assert log_path.read_bytes() == before


def test_a_used_port_is_refused_with_a_remedy(kifuda, log_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = kifuda("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, result.stdout, log_path.exists()) == (1, "", False)
    assert "--port" in result.stderr


def test_killing_the_server_loses_no_acknowledged_event(log_path, tmp_path, kifuda):
    heads = dict.fromkeys(["m1", "m2", "m3", "m4"], 1)

    def write(server, match, head):
        body = {"key": f"{match} {head}", "head": head, "line": f"A set skill > {head % 19}"}
        status, answer = server.post(f"/api/matches/{match}/events", **body)
        assert status in (200, 201) and answer == {"head": head + 1}
        heads[match] = head + 1
        return status

    def score(server, match):
        try:
            for head in count(1):
                write(server, match, head)
        except (OSError, HTTPException):
            return

    with ThreadPoolExecutor(len(heads)) as pool, ForkedServer(log_path) as server:
        for match in heads:
            server.post("/api/matches", sheet=sheet("kds", header=f"id: {match}"))
        scorers = [pool.submit(score, server, match) for match in heads]
        wait_until(lambda: min(heads.values()) > 10, "the scorers to get going")
        assert kifuda("backup", tmp_path / "live.db").exit_code == 0
    for scorer in scorers:
        scorer.result()

    with ForkedServer(log_path) as server:
        for match, head in list(heads.items()):
            assert write(server, match, head - 1) == 200
            write(server, match, head)  # It was in flight: stored or not, the retry settles it.
            assert len(json.loads(server.text(f"/api/matches/{match}"))["steps"]) == head
    for path in (log_path, tmp_path / "live.db"):
        assert kifuda("verify", "--db", path).stdout == "The log is sound: 4 matches.\n"


def test_caddy_drops_an_idle_connection_before_the_server_does():
    caddyfile = Path(__file__).parents[3] / "docs/hosting/Caddyfile"
    (seconds,) = re.findall(r"keepalive (\d+)s", caddyfile.read_text(encoding="utf-8"))
    assert int(seconds) < IDLE_SECONDS


def test_the_server_answers_with_more_than_1024_connections_open(log_path):
    raise_file_limit()
    with Server(log_path) as server, ExitStack() as held:
        for _ in range(1100):
            connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
            held.callback(connection.close)
            connection.request("GET", "/_ui/log")
            assert connection.getresponse().status == 200
