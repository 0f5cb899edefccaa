"""Web addresses, and which of them a source may send tkg to."""

import re
import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urljoin

from tkg.errors import InputError

T = TypeVar("T")

_NAT64 = IPv6Network("64:ff9b::/96")
_LINK = re.compile(
    r"https?://(?:[^/?#]*@)?(?:(?:www|m|wap)\.(?=[^/?#]+\.))?(?P<host>[^/?#]+)(?P<path>[^?#]*)"
    r"(?:\?(?P<query>[^#]*))?(?:#(?P<anchor>.*))?",
    re.IGNORECASE,
)
_SECRET = re.compile(
    r"(?<=[?&;])((?:(?:[\w.-]*[_.-])?(?:api|app|access|auth|secret|private|feed|rss|user|pass)?"
    r"(?:key|token|secret|password|passwd|pwd|auth|sign|sig|signature|credential)|pass|pass_ticket|jwt))=[^&#]*",
    re.IGNORECASE,
)
_LONG_VALUE = re.compile(r"(?<=[?&;])([\w.-]+)=[^&#]{16,}")
_TRACKING = re.compile(
    r"(?:utm|at|ns|pk|mtm|share|sharer|xtor)(?:_\w+)?|\w+clid|spm\w*|scm|from|ref|refer|referrer|src|source|f|wfr|for"
    r"|scene|subscene|chksm|srcid|mpshare|clicktime|enterid|ascene|isappinstalled|timestamp|_t?|ito|cmpid|ocid|smid|mod"
    r"|maca|amp|outputType|rss|feed",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Request:
    address: str
    trusted: bool
    """Whether the user gave the address, so that its host may be a private one."""
    conditions: tuple[tuple[bytes, bytes], ...] = ()


def is_web_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def without_secrets(address: str) -> str:
    """The address without its password, and with the values of parameters such as `key` hidden."""
    address = re.sub(r"^(\w+://)[^/?#]*@", r"\1", address)
    return _SECRET.sub(r"\1=***", address) if is_web_address(address) else address


def shown(address: str) -> str:
    """An address for a message. Any long value may be a key, whatever its parameter is called."""
    return _LONG_VALUE.sub(r"\1=***", without_secrets(address)) if is_web_address(address) else address


def site_of(link: str | None) -> str | None:
    """The host of a web address, without `www.` or `m.`."""
    found = _LINK.match(link or "")
    return found and found["host"].lower()


def canonical_link(link: str | None) -> str | None:
    """What is left of a link without the parts that do not choose the article: scheme, tracking, keys, an anchor."""
    if not (found := _LINK.match(link or "")):
        return link if link and "/" in link else None
    query = (pair for pair in (found["query"] or "").split("&") if pair and not _SECRET.match(f"&{pair}", 1))
    parameters = "&".join(sorted(pair for pair in query if not _TRACKING.fullmatch(pair.partition("=")[0])))
    # An anchor chooses the article on a live page or in a single-page site, where it holds a number or a path.
    anchor = found["anchor"] if re.fullmatch(r"[^=]*[\d/].*", found["anchor"] or "") else ""
    return unquote(f"{found['host'].lower()}{found['path'].rstrip('/')}?{parameters}#{anchor}")


def found_address(address: str, found_in: str, allow_private: bool) -> str:
    """What to open for an address inside the source `found_in`. Web hosts are checked when they are fetched."""
    address = re.sub("^feed:(?=http)", "", re.sub("^feed://", "http://", address))
    try:
        address = urljoin(found_in, address) if is_web_address(found_in) else address
    except ValueError:
        raise InputError(f"{shown(address)} is not a valid address") from None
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
