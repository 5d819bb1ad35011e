"""The switch that lets phones reach this laptop, and the list of those that have."""

import ipaddress
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app, request

from recorder.storage.database import StorageFailure
from web.http.site import site

_REMEMBERED = 1000
_WELCOME_HOURS = 18  # An event's day. Tomorrow the laptop may be on a café's network.


@dataclass
class Phones:
    """Which phones may connect, and which have. It is not stored, since addresses change."""

    lan: bool  # Whether other machines can reach the server's port.
    # Where the organiser's button lets phones in: a file that is there while they may come, so
    # that a restart in mid-event does not shut them out.
    switch: Path | None = None
    chosen: str = ""
    arrived: dict[str, str] = field(default_factory=dict)  # Address: the browser's description.
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def listening(self) -> bool:
        if not self.switch:
            return self.lan or bool(site().hosting.url)
        try:
            return time.time() - self.switch.stat().st_mtime < _WELCOME_HOURS * 3600
        except OSError:
            return False

    def let_in(self, welcome: bool) -> None:
        try:
            if self.switch and welcome:
                self.switch.touch()
            elif self.switch:
                self.switch.unlink(missing_ok=True)
        except OSError as error:
            raise StorageFailure("log-unreachable", detail=error.strerror) from None


def phones() -> Phones:
    current: Phones = current_app.extensions["kifuda-phones"]
    return current


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def admit() -> None:
    """Refuse other machines while the switch is off. It is a 503, so recorders try again."""
    address, state = request.remote_addr or "", phones()
    if state.switch and not is_loopback(address) and not state.listening:
        raise StorageFailure("phones-off")
    if address and address not in state.arrived and not is_loopback(address):
        with state.lock:
            if len(state.arrived) < _REMEMBERED:
                state.arrived = {**state.arrived, address: request.user_agent.string[:300]}
