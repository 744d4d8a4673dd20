"""This machine's addresses, and which of them friends in the same room can reach."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Interface, ip_address

import ifaddr
import psutil

# Containers, virtual machines and VPNs: by name on Linux and macOS, by description on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]br|incusbr|podman|cni|flannel|cali|mpqemubr|bridge\d"
    r"|tun|utun|tap|wg|ppp|ipsec|zt|ham\d)"
    r"|tailscale|vpn|wireguard|wintun|nordlynx|zerotier|hamachi|anyconnect|pangp|fortinet"
    r"|hyper-v virtual|virtualbox|vmware virtual|wsl|bluetooth",
    re.IGNORECASE,
)
_OFF_THE_LAN = ("198.51.100.1", 9)
"""An address kept for documentation. Asking for the way there sends nothing."""


@dataclass(frozen=True)
class Network:
    """One of this machine's IPv4 addresses."""

    interface: IPv4Interface
    adapter: str
    point_to_point: bool = False
    default_route: bool = False

    @property
    def virtual(self) -> bool:
        alone = self.point_to_point or self.interface.network.prefixlen == 32
        return alone or bool(_VIRTUAL.search(self.adapter))


def networks() -> list[Network]:
    """Those that are up, the likeliest first."""
    states, default = psutil.net_if_stats(), _default_source()
    state_of = {
        each.address: states.get(name.partition(":")[0])
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
    }
    return ranked(
        [
            Network(
                IPv4Interface((ip.ip, ip.network_prefix)),
                adapter.nice_name,
                "pointopoint" in state.flags,
                ip.ip == default,
            )
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and (state := state_of.get(ip.ip)) and state.isup
        ]
    )


def ranked(found: Sequence[Network]) -> list[Network]:
    def rank(network: Network) -> tuple[bool, ...]:
        ip = network.interface.ip
        return network.virtual, ip.is_link_local, not network.default_route, not ip.is_private

    return sorted((each for each in found if not each.interface.ip.is_loopback), key=rank)


def own_addresses() -> list[str]:
    return [str(each.interface.ip) for each in networks()] or ["127.0.0.1"]


def on_the_lan(addresses: Sequence[str]) -> list[str]:
    return [
        each for each in addresses if (ip := ip_address(each)).version == 4 and not ip.is_loopback
    ]


def best_way_to(theirs: Sequence[str], ours: Sequence[Network]) -> str:
    """An address that we hold too leads back here, and a real network beats a virtual one."""

    def rank(address: str) -> tuple[bool, int]:
        ip = ip_address(address)
        shared = (at for at, each in enumerate(ours) if ip in each.interface.network)
        return any(ip == each.interface.ip for each in ours), next(shared, len(ours))

    return min(theirs, key=rank)


def _default_source() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_OFF_THE_LAN)
        return str(probe.getsockname()[0])
    return None
