"""This machine's addresses, and a socket to listen on. No outside host is ever asked."""

import errno
import socket
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr

from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import listed, quoted

USUAL_PORT = 8020
EVERY_ADDRESS = ("0.0.0.0", "::")
_PORTS_TRIED = 20
_SHARED_ADDRESSES = ip_network("100.64.0.0/10")
"""Some Wi-Fi and hotspots give these out, though Python does not count them as private."""
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtual",
    "utun",
    "tun",
    "wg",
    "tailscale",
    "bridge",
    "podman",
    "lxc",
    "lxd",
    "zerotier",
)


class Address(NamedTuple):
    ip: str
    adapter: str


THIS_COMPUTER = Address("127.0.0.1", "this computer only")


def networks() -> list[Address]:
    """The likeliest to be the room's Wi-Fi comes first."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    virtual = any(word in address.adapter.casefold() for word in _VIRTUAL_ADAPTERS)
    is_local = ip_address(address.ip).is_private or ip_address(address.ip) in _SHARED_ADDRESSES
    return virtual, not is_local, not address.ip.startswith("192.168.")


def listen(host: str, port: int, *, or_the_next: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for one in range(port, min(port + (_PORTS_TRIED if or_the_next else 1), 2**16)):
        try:
            return socket.create_server((host, one), family=family)
        except (OSError, TypeError, ValueError) as error:
            number = getattr(error, "errno", None)
            if number not in (errno.EADDRINUSE, errno.EACCES):
                choices = listed(address.ip for address in (*networks(), THIS_COMPUTER))
                raise Refusal(f"{quoted(host)} is not an address of this computer. --host takes {choices}.") from None
    why = "is not open to this user" if number == errno.EACCES else "is in use by another program"
    raise Refusal(f"Port {port} {why}. Give another with --port, or --port 0 for any that is free.")


def url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
