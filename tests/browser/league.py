"""A league on loopback, served by the very Caddyfile and unit that docs/hosting.md gives."""

import configparser
import hashlib
import json
import os
import shlex
import socket
import subprocess
from base64 import b64decode, b64encode
from pathlib import Path

from tests.server import ForkedServer, free_port, wait_until

FILES = Path(__file__).resolve().parents[2] / "docs/hosting"
HOST = "league.localhost"  # Caddy signs such a name with its own authority, and asks nobody.


def unit():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(FILES / "kifuda.service", encoding="utf-8")
    return parser["Service"]


class League:
    def __init__(self, log_path):
        self.port, self.folder = free_port(), log_path.parent
        self.url = f"https://{HOST}:{self.port}"
        command = unit()["ExecStart"].replace("https://league.example", self.url)
        _, serve, port, number, *options = shlex.split(command)
        assert (serve, port) == ("serve", "--port")
        self.server = ForkedServer(log_path, *options)
        text = (FILES / "Caddyfile").read_text(encoding="utf-8")
        text = text.replace("league.example", f"{HOST}:{self.port}")
        self._adapt(text.replace(f"127.0.0.1:{number}", f"127.0.0.1:{self.server.port}"))
        self.output = self.folder / "caddy.output"

    def _adapt(self, text):
        """Only what keeps a test to loopback, and out of the system's stores, is added."""
        (file := self.folder / "Caddyfile").write_text(text, encoding="utf-8")
        adapted = subprocess.run(
            ["caddy", "adapt", "--config", file], capture_output=True, check=True
        )
        config = json.loads(adapted.stdout) | {"admin": {"disabled": True}}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (served,) = config["apps"]["http"]["servers"].values()
        served |= {"listen": [f"127.0.0.1:{self.port}"], "protocols": ["h1", "h2"]}
        served["automatic_https"] = {"disable_redirects": True}
        (self.folder / "caddy.json").write_text(json.dumps(config))

    def _is_up(self):
        assert self.caddy.poll() is None, self.output.read_text()
        with socket.socket() as probe:
            is_open = not probe.connect_ex(("127.0.0.1", self.port))
        return is_open and any(self.folder.glob(f"caddy/certificates/local/{HOST}/*.json"))

    def connect(self):
        places = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        with self.output.open("ab") as output:
            self.caddy = subprocess.Popen(
                ["caddy", "run", "--config", self.folder / "caddy.json"],
                env=os.environ | places,
                stdout=output,
                stderr=output,
            )
        wait_until(self._is_up, "Caddy to start")

    def disconnect(self):
        self.caddy.kill()
        self.caddy.wait()

    def trusted(self):
        """The switch with which Chromium takes this Caddy's certificates, and no others."""
        certificate = self.folder / "caddy/pki/authorities/local/intermediate.crt"
        pem = subprocess.check_output(["openssl", "x509", "-pubkey", "-noout", "-in", certificate])
        digest = hashlib.sha256(b64decode(b"".join(pem.splitlines()[1:-1]))).digest()
        return f"--ignore-certificate-errors-spki-list={b64encode(digest).decode()}"

    def __enter__(self):
        self.server.start()
        self.connect()
        return self

    def __exit__(self, *_):
        self.disconnect()
        self.server.kill()
