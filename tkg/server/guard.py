"""Middleware that checks each request's host, origin, rate, token and size before any route sees it."""

import hmac
import ipaddress
import math
import re
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tkg.server.errors import failure
from tkg.server.limits import LARGEST_BODY

PAGE_FILES = "/page"

_OPEN_PATHS = ("/", "/healthz", "/openapi.json")
"""These, and the page's files, tell nothing of the graph and need no token."""

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[^:]+))(?::\d+)?")
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """ASGI middleware. `host` is the name that the server was asked to listen on."""

    def __init__(self, app: ASGIApp, *, host: str, token: str | None, rate: int) -> None:
        self._app = app
        self._host = host.lower()
        self._token = token
        self._limiter = RateLimiter(rate)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        try:
            self._admit(scope)
            await self._app(scope, _within_limit(receive), send_with_headers)
        except Exception as error:
            if answered:
                raise
            await failure(error)(scope, receive, send_with_headers)

    def _admit(self, scope: Scope) -> None:
        headers, path = Headers(scope=scope), scope["path"]
        # The site comes first, so that another site's page cannot use up the allowance of the user who opened it.
        self._check_host(headers.get("host", "").lower())
        _check_site(headers, is_link=(scope["method"], path) == ("GET", "/"))
        if seconds := self._limiter.spend(scope["client"][0] if scope["client"] else "", time.monotonic()):
            message = f"the limit is {self._limiter.rate:,} requests a minute"
            raise HTTPException(429, message, {"Retry-After": str(math.ceil(seconds))})
        if path not in _OPEN_PATHS and not path.startswith(f"{PAGE_FILES}/"):
            self._check_token(headers.get("authorization", ""))
        _check_size(int(headers.get("content-length", 0)))

    def _check_host(self, host: str) -> None:
        """Another site can point its own name at this machine, but it cannot know the token."""
        parts = _HOST.fullmatch(host)
        name = (parts["ipv6"] or parts["name"]) if parts else ""
        if not (self._token or name in ("localhost", self._host) or is_loopback(name)):
            raise HTTPException(403, "without a token, the Host must be localhost or a loopback address")

    def _check_token(self, authorization: str) -> None:
        scheme, _, given = authorization.partition(" ")
        if self._token and not (
            scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self._token.encode())
        ):
            message = "the token is missing or wrong; send it as `Authorization: Bearer TOKEN`"
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


class RateLimiter:
    """A token bucket for each client, which holds `rate` requests and refills in a minute."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._left: dict[str, tuple[float, float]] = {}
        self._swept = -math.inf

    def spend(self, client: str, now: float) -> float:
        """Count one request and return 0, or return the seconds until the client may send one."""
        if now - self._swept > 60:
            self._left = {name: entry for name, entry in self._left.items() if now - entry[1] < 60}
            self._swept = now
        left, then = self._left.get(client, (self.rate, now))
        left = min(self.rate, left + (now - then) * self.rate / 60)
        if left < 1:
            return (1 - left) * 60 / self.rate
        self._left[client] = left - 1, now
        return 0


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def _check_site(headers: Headers, *, is_link: bool) -> None:
    """Browsers send no Origin for an image or a script, but they do send Sec-Fetch-Site."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    foreign_origin = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
    foreign_site = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if foreign_origin or (foreign_site and not is_link):
        raise HTTPException(403, "requests from another site's page are refused")


def _check_size(size: int) -> None:
    if size > LARGEST_BODY:
        raise HTTPException(413, f"the body is larger than the limit of {LARGEST_BODY:,} bytes")


def _within_limit(receive: Receive) -> Receive:
    """A body sent in chunks does not say its size beforehand."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size)
        return message

    return counted
