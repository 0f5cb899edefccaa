"""The socket, and the server that runs on it."""

import re
import signal
import socket
from typing import Any

import h11
import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol

from tkg.errors import TkgError, UsageError
from tkg.server.guard import is_loopback


class _ChineseInAddresses(H11Protocol):
    """curl sends `?q=地震` as it was typed, and the parser takes only ASCII."""

    def data_received(self, data: bytes) -> None:
        if self.conn.their_state is h11.IDLE:
            line, end, rest = data.partition(b"\n")
            data = re.sub(rb"[\x80-\xff]", lambda byte: b"%%%02X" % ord(byte[0]), line) + end + rest
        super().data_received(data)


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
    server = uvicorn.Server(
        uvicorn.Config(
            app,
            http=_ChineseInAddresses,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            # A client must not choose the address that its rate is counted under.
            proxy_headers=False,
            # Longer than clients and proxies keep an idle connection, so that none is closed as they use it again.
            timeout_keep_alive=75,
        )
    )
    # uvicorn raises the signal again once it has shut down, which by default would kill the process.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    server.run([listener])
