"""Which addresses a URL from a stranger may lead to."""

import ipaddress
import socket
from collections.abc import Callable, Collection
from dataclasses import dataclass

from retrievers.errors import BadQueryError, UnreachableError

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        if parsed in _NAT64:
            return is_public(str(ipaddress.IPv4Address(int(parsed) & 0xFFFFFFFF)))
        if inner := parsed.ipv4_mapped or parsed.sixtofour:
            return is_public(str(inner))
        if parsed.is_site_local:
            return False
    return parsed.is_global and not (parsed.is_multicast or parsed.is_reserved)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


@dataclass(frozen=True)
class Guard:
    """Connects to the very address that it checked, so a name cannot change its answer in between."""

    allowed_hosts: Collection[str] = ()
    resolve: Callable[[str], list[str]] = _resolve
    connect: Callable[[tuple[str, int], float | None], socket.socket] = socket.create_connection

    def addresses(self, host: str) -> list[str]:
        try:
            found = self.resolve(host)
        except (OSError, UnicodeError):
            raise UnreachableError("its name does not resolve") from None
        if host not in self.allowed_hosts and not all(map(is_public, found)):
            raise BadQueryError("it is on a private or link-local address; `private_page_hosts` can allow its host")
        return found

    def open(self, host: str, port: int, timeout_s: float | None) -> socket.socket:
        for address in self.addresses(host):
            try:
                return self.connect((address, port), timeout_s)
            except OSError:
                continue
        raise UnreachableError("it does not take connections")
