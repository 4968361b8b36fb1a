"""This machine's addresses on the local network, and the secrets that go after them."""

import base64
import secrets
from enum import StrEnum
from ipaddress import IPv4Address, IPv4Network

# Home routers use the first range, and container bridges the third. The last is some hotspots'.
_LOCAL = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")))
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtual",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tail",
)
_MOBILE_DATA = ("rmnet", "ccmni", "wwan", "pdp_ip")  # Private addresses, but on a carrier's network.
_SECRET_BYTES = 16


class Role(StrEnum):
    PLAYER = "player"
    WATCHER = "watcher"


def local_addresses() -> list[str]:
    """The likeliest to be on the players' Wi-Fi first. None can be reached from the internet."""
    import ifaddr  # It runs a program to find the C library, which the table screen should not wait for.

    ranks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for address in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            for rank, network in enumerate(_LOCAL):
                if IPv4Address(address) in network and not any(word in name for word in _MOBILE_DATA):
                    ranks[address] = any(word in name for word in _VIRTUAL), rank
    return sorted(ranks, key=ranks.__getitem__)


def new_secret() -> str:
    """In one case and without 0 or 1, since it is typed on a projector's computer."""
    return base64.b32encode(secrets.token_bytes(_SECRET_BYTES)).decode().rstrip("=").lower()
