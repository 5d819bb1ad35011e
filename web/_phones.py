"""How phones reach this laptop: its addresses, their QR codes, and who has arrived."""

import ipaddress
import re
import threading
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import current_app, request

_REMEMBERED = 1000
# How the names of containers', virtual machines' and VPNs' adapters begin.
_UNLIKELY = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|virtualbox|vmnet|vmware|hyper-v"
    r"|u?tun|tap|wintun|wg|wireguard|tail|zt|zerotier",
    re.IGNORECASE,
)


class Adapter(NamedTuple):
    name: str
    address: str


@dataclass
class Phones:
    """Kept in memory only: addresses change from one venue to the next."""

    listening: bool  # Whether the server takes connections from other machines.
    chosen: str = ""
    arrived: dict[str, str] = field(default_factory=dict)  # Address: the browser's description.
    lock: threading.Lock = field(default_factory=threading.Lock)


def phones() -> Phones:
    current: Phones = current_app.extensions["kifuda-phones"]
    return current


def adapters() -> list[Adapter]:
    """This machine's IPv4 addresses, the likeliest to be the venue's first."""
    found = [
        Adapter(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return sorted(
        found,
        key=lambda each: (bool(_UNLIKELY.match(each.name)), each.address[:8] != "192.168."),
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def phone_url(path: str) -> str:
    """The address of a page as a phone must type it."""
    here = urlsplit(request.host_url)
    known = [adapter.address for adapter in adapters()]
    host = phones().chosen if phones().chosen in known else ""
    if not host and phones().listening and _is_loopback(here.hostname or ""):
        host = next(iter(known), "")
    place = f"{host}:{here.port or 80}" if host else here.netloc
    return f"{here.scheme}://{place}{path}"


def qr_code(url: str) -> str:
    return str(segno.make(url, error="m", micro=False).svg_data_uri(scale=6, light="#fff"))


def note_arrival() -> None:
    address, state = request.remote_addr or "", phones()
    if address and address not in state.arrived and not _is_loopback(address):
        with state.lock:
            if len(state.arrived) < _REMEMBERED:
                state.arrived = {**state.arrived, address: request.user_agent.string[:300]}


def arrivals() -> list[dict[str, str]]:
    """Other devices that have connected, newest first."""
    own = {adapter.address for adapter in adapters()}
    kinds = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")
    return [
        {"address": address, "device": next((kind for kind in kinds if kind in browser), "")}
        for address, browser in reversed(phones().arrived.items())
        if address not in own
    ]
