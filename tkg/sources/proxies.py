"""Which proxy the environment names for an address.

httpx would read the same variables, but it fails on every request if NO_PROXY holds an IPv6 range.
"""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies

import httpx


def proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or any(_covers(entry, url) for entry in re.split(r"[,\s]+", proxies.get("no", "").lower()) if entry):
        return None
    # Desktop settings write socks:// for SOCKS5.
    return re.sub("^socks://", "socks5://", proxy) if "://" in proxy else f"http://{proxy}"


def _covers(entry: str, url: httpx.URL) -> bool:
    """An entry of NO_PROXY is `*`, a number, a range, or a domain with its subdomains and perhaps a port."""
    with suppress(ValueError):
        return ip_address(url.host) in ip_network(re.sub(r"[\[\]]", "", entry), strict=False)
    domain = entry.rpartition("://")[2].lstrip("*.")
    return entry == "*" or any(f".{name}".endswith(f".{domain}") for name in (url.host, url.netloc.decode()))
