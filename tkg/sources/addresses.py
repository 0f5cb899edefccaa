"""Web addresses, and which of them a source may send tkg to."""

import re
import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import TypeVar
from urllib.parse import urljoin

from tkg.errors import InputError

T = TypeVar("T")

_NAT64 = IPv6Network("64:ff9b::/96")


@dataclass(frozen=True, slots=True)
class Request:
    address: str
    trusted: bool
    """Whether the user gave the address, so that its host may be a private one."""
    conditions: tuple[tuple[bytes, bytes], ...] = ()


def is_web_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def without_password(address: str) -> str:
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", address)


def found_address(address: str, found_in: str, allow_private: bool) -> str:
    """What to open for an address inside the source `found_in`. Web hosts are checked when they are fetched."""
    address = re.sub("^feed:(?=http)", "", re.sub("^feed://", "http://", address))
    try:
        address = urljoin(found_in, address) if is_web_address(found_in) else address
    except ValueError:
        raise InputError(f"{address} is not a valid address") from None
    if is_web_address(address):
        return address
    if re.match(r"(?!file:)\w{2,}:", address, re.IGNORECASE):
        raise InputError(f"{address} is no web address and was not followed")
    if not allow_private:
        raise InputError(f"{address} is a local file and was not followed; --allow-private allows it")
    return address if address.lower().startswith("file:") else str(Path(found_in).absolute().parent / address)


def ahead(things: Iterable[T], count: int, start: Callable[[T], None]) -> Iterator[T]:
    """Each thing in turn, with the downloads of up to `count` of them started."""
    waiting: deque[T] = deque()
    try:
        for thing in things:
            start(thing)
            waiting.append(thing)
            if len(waiting) == count:
                yield waiting.popleft()
    except (InputError, OSError):
        yield from waiting
        raise
    yield from waiting


def is_public(number: str) -> bool:
    ip = ip_address(number)
    if isinstance(ip, IPv6Address):
        carried = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if not carried and ip.is_site_local:
            return False
        ip = carried or ip
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def check_public(host: str, number: str) -> None:
    if not is_public(number):
        raise InputError(f"{host} is on a private network and was not followed; --allow-private allows it")


def check_host(host: str) -> None:
    """The resolver decides what a name stands for: it also reads spellings such as `0x7f.1`."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return  # The request fails in its turn, unless a proxy knows the name.
    for *_, (number, *_) in found:
        check_public(host, str(number))
