"""The socket, and the server that runs on it."""

import asyncio
import re
import signal
import socket
from typing import Any
from urllib.parse import quote_from_bytes

import uvicorn
from fastapi import FastAPI

from tkg.errors import TkgError, UsageError
from tkg.server.guard import is_loopback

_REQUEST_LINE = re.compile(rb"[A-Z]+ [^ \r\n]+ HTTP/1\.[01]\r\n")


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """A socket that other machines can reach is refused without a token."""
    if token and not (token.isascii() and token.isprintable() and " " not in token):
        raise UsageError("the token must be ASCII letters, digits and punctuation, to fit in an HTTP header")
    try:
        found: list[Any] = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise UsageError(f"--host {host!r} is no address to listen on: {error}") from error
    # Of a name with both kinds of address, such as localhost, IPv4 is the one that every client tries.
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    if not (token or is_loopback(address[0])):
        raise UsageError(f"other machines can reach {host}, so it needs a token: give --token or set TKG_TOKEN")
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise TkgError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # Connections inherit this. Without it, each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in hand and return."""
    config = uvicorn.Config(
        app,
        http=_accepting_raw_urls(uvicorn.Config(app, log_config=None)),
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        # A client must not choose the address that its rate is counted under.
        proxy_headers=False,
        # Longer than clients and proxies keep an idle connection, so that none is closed as they use it again.
        timeout_keep_alive=75,
    )
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has shut down, which by default would kill the process.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listener])


def _accepting_raw_urls(defaults: uvicorn.Config) -> type[asyncio.Protocol]:
    """uvicorn's own protocol, with a request line percent-encoded first.

    curl sends `?q=地震` as it was typed, and HTTP parsers take only ASCII. No JSON body can hold such a line.
    """
    defaults.load()

    class Protocol(defaults.http_protocol_class):  # type: ignore[name-defined]
        def data_received(self, data: bytes) -> None:
            if line := _REQUEST_LINE.match(data):
                data = quote_from_bytes(line[0], safe=bytes(range(128))).encode() + data[line.end() :]
            super().data_received(data)

    return Protocol
