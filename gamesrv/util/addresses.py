"""Clients' IP addresses, normalized for limits and bans."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network


def get_peer_address(peer: object) -> Address | None:
    """Return the IP address of a transport's `peer`, or None if it has none (a UNIX socket)."""
    return parse_address(getattr(peer, "host", ""))


def parse_address(text: str) -> Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def parse_network(text: str) -> Network:
    """Raises ValueError. An IPv4-mapped network becomes IPv4, as in `parse_address`."""
    network = ip_network(text, strict=False)
    if mapped := getattr(network.network_address, "ipv4_mapped", None):
        return IPv4Network((mapped, network.prefixlen - 96))
    return network


def get_address_key(address: Address | None) -> str:
    """Return the key of per-address limits. For IPv6 it is the /64, which one customer controls."""
    return "" if address is None else address.packed[:8].hex()
