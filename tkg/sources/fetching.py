"""Downloads, each in a thread of its own so that a slow server holds up neither the others nor a stop."""

import hashlib
import re
import threading
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime
from importlib.metadata import PackageNotFoundError, version
from tempfile import SpooledTemporaryFile
from typing import Any

import httpx
from socksio import SOCKSError

from tkg.errors import InputError, LimitError
from tkg.sources.addresses import Request, check_host, check_public, shown, without_secrets
from tkg.sources.limits import LARGEST_DOWNLOAD, MB
from tkg.sources.options import SourceOptions
from tkg.sources.proxies import proxy_for

BACK_OFF = (1.0, 2.0)
"""Seconds before each further try."""
LONGEST_RETRY_WAIT = 60
"""A server that asks for a longer wait is left until a later round."""

_LONGEST_REST = 86_400
_MOST_REDIRECTS = 10
_TIMEOUTS_A_DOWNLOAD = 10
_WORTH_RETRYING = {408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}


class TemporaryError(InputError):
    """Another try may succeed, though not within `wait` seconds."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


class RestingError(TemporaryError):
    """No request was sent, because the host has asked for a pause."""


@dataclass(frozen=True, slots=True)
class Download:
    body: Any
    """A binary file, to be closed by the reader."""
    digest: str
    address: str
    """After redirects."""
    charset: str | None
    conditions: tuple[tuple[bytes, bytes], ...]
    """The headers that ask whether it has changed since."""


@dataclass(slots=True)
class _Job:
    started: float = field(default_factory=time.monotonic)
    outcome: futures.Future[Download | None] = field(default_factory=futures.Future)


class Fetcher:
    def __init__(self, options: SourceOptions, stop: threading.Event, patience: float | None) -> None:
        self._options, self._stop, self._patience = options, stop, patience
        self._closed = threading.Event()
        self._jobs: dict[Request, _Job] = {}
        self._resting: dict[str, float] = {}
        """Until when each host has asked to be left alone."""
        self._lock = threading.Lock()
        self._clients: dict[str | None, httpx.Client] = {}

    def _client(self, proxy: str | None) -> httpx.Client:
        """Made within a download, so that a bad proxy or certificate setting is reported like any other failure."""
        with self._lock:
            if proxy not in self._clients:
                try:
                    transport = httpx.HTTPTransport(proxy=proxy, limits=httpx.Limits(max_connections=None))
                except (ValueError, httpx.InvalidURL):
                    problem = "is no http, https, socks5 or socks5h address"
                    raise InputError(f"the proxy {without_secrets(proxy or '')} {problem}") from None
                # Only gzip, which `Content` unpacks within its limits.
                headers = {"User-Agent": _user_agent(), "Accept-Encoding": "gzip"}
                cookies = next((client.cookies.jar for client in self._clients.values()), None)
                self._clients[proxy] = httpx.Client(
                    headers=headers, cookies=cookies, timeout=self._options.timeout, transport=transport
                )
            return self._clients[proxy]

    def close(self) -> None:
        self._closed.set()
        for client in list(self._clients.values()):
            client.close()

    def start(self, request: Request) -> None:
        if request not in self._jobs:
            job = self._jobs[request] = _Job()
            threading.Thread(target=self._run, args=(request, job), daemon=True).start()

    def result(self, request: Request) -> Download | None:
        """None if it has not changed. Raises `TimeoutError` if the answer is left for a later round."""
        self.start(request)
        job = self._jobs[request]
        while not futures.wait([job.outcome], 0.05).done:
            if self._stop.is_set() or (self._patience is not None and time.monotonic() - job.started > self._patience):
                raise TimeoutError
        del self._jobs[request]
        if self._stop.is_set() or (self._patience is not None and isinstance(job.outcome.exception(), RestingError)):
            raise TimeoutError
        return job.outcome.result()

    def forget_old(self) -> None:
        """Answers that nobody came back for, such as those of a feed that left its list."""
        now = time.monotonic()
        kept_for = max(_LONGEST_REST, 3 * (self._patience or 0))
        self._jobs = {request: job for request, job in self._jobs.items() if now - job.started < kept_for}
        with self._lock:
            self._resting = {host: until for host, until in self._resting.items() if until > now}

    def _run(self, request: Request, job: _Job) -> None:
        try:
            job.outcome.set_result(self._with_retries(request))
        except Exception as error:
            job.outcome.set_exception(error)

    def _with_retries(self, request: Request) -> Download | None:
        pauses = list(BACK_OFF)
        while True:
            try:
                return self._once(request)
            except TemporaryError as error:
                if not pauses or error.wait > LONGEST_RETRY_WAIT:
                    raise
                if self._closed.wait(pauses.pop(0)) or self._stop.is_set():
                    raise

    def _once(self, request: Request) -> Download | None:
        try:
            hop = self._client(None).build_request("GET", request.address, headers=request.conditions)
            if not hop.url.host:
                raise httpx.InvalidURL("it names no host")
            named_host = hop.url.host if request.trusted else None
            for _ in range(_MOST_REDIRECTS + 1):
                if hop.url.scheme not in ("http", "https"):
                    raise InputError(f"it redirects to {shown(str(hop.url))}, which is no web address")
                if hop.url.host != named_host and not self._options.allow_private:
                    host = hop.url.raw_host.decode()
                    check_host(host)
                    hop.extensions = {**hop.extensions, "trace": _peer_check(host)}
                self._wait_for(hop.url)
                with closing(self._client(proxy_for(hop.url)).send(hop, stream=True)) as response:
                    if response.next_request is None:
                        return self._receive(response, bool(request.conditions))
                    hop = response.next_request
        except httpx.TimeoutException:
            raise TemporaryError(f"timed out: no answer in {self._options.timeout:g} s") from None
        except (
            httpx.InvalidURL,
            httpx.UnsupportedProtocol,
            httpx.LocalProtocolError,
            ValueError,
            OverflowError,
        ) as error:
            raise InputError(f"not a valid address: {error}") from None
        except (httpx.HTTPError, SOCKSError) as error:
            raise TemporaryError(f"the connection failed: {error}") from None
        raise LimitError(f"it redirects more than the limit of {_MOST_REDIRECTS} times")

    def _wait_for(self, url: httpx.URL) -> None:
        """Sit out a short `Retry-After` of the host, whichever of its addresses got it."""
        while (rest := self._resting.get(url.netloc.decode(), 0) - time.monotonic()) > 0:
            if rest > LONGEST_RETRY_WAIT or self._closed.wait(rest):
                raise RestingError(f"not fetched: {url.host} has asked for a pause (Retry-After)", rest)

    def _temporary(self, response: httpx.Response) -> TemporaryError:
        if not (wait := _retry_after(response.headers.get("Retry-After", ""))):
            return TemporaryError(_status(response))
        host = response.url.netloc.decode()
        with self._lock:
            self._resting[host] = max(self._resting.get(host, 0), time.monotonic() + min(wait, _LONGEST_REST))
        return TemporaryError(f"{_status(response)} (Retry-After: {wait:.0f} s)", wait)

    def _receive(self, response: httpx.Response, conditional: bool) -> Download | None:
        if response.status_code == httpx.codes.NOT_MODIFIED and conditional:
            return None
        if response.status_code in _WORTH_RETRYING:
            raise self._temporary(response)
        _check_answer(response)
        body: Any = SpooledTemporaryFile(MB)  # noqa: SIM115
        digest = hashlib.sha256()
        allowed = self._options.timeout * _TIMEOUTS_A_DOWNLOAD
        deadline = time.monotonic() + allowed
        for chunk in response.iter_raw():
            body.write(chunk)
            digest.update(chunk)
            _check_size(body.tell())
            if time.monotonic() > deadline:
                raise TemporaryError(f"timed out: the download took more than {allowed:g} s")
        body.seek(0)
        asks = {b"etag": b"If-None-Match", b"last-modified": b"If-Modified-Since"}
        conditions = tuple((asks[name.lower()], value) for name, value in response.headers.raw if name.lower() in asks)
        address = without_secrets(str(response.url))
        return Download(body, digest.hexdigest(), address, response.charset_encoding, conditions)


def _status(response: httpx.Response) -> str:
    return f"the server answered {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()


def _check_answer(response: httpx.Response) -> None:
    if not response.is_success:
        raise InputError(_status(response))
    if (packing := response.headers.get("Content-Encoding", "").lower()) in ("br", "zstd", "deflate"):
        raise InputError(f"the server sent {packing} when asked for gzip")
    if re.fullmatch("[0-9]+", length := response.headers.get("Content-Length", "")):
        _check_size(int(length))


def _check_size(size: int) -> None:
    if size > LARGEST_DOWNLOAD:
        raise LimitError(f"the download is larger than the limit of {LARGEST_DOWNLOAD // MB} MB")


def _retry_after(value: str) -> float:
    if re.fullmatch("[0-9]+", value):
        return float(value)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(value)
        return max(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time(), 0)
    return 0


def _peer_check(host: str) -> Callable[[str, dict[str, Any]], None]:
    """A name may resolve otherwise for the connection than it did for `check_host`; nothing is sent before this."""
    direct = False

    def trace(event: str, details: dict[str, Any]) -> None:
        nonlocal direct
        if event == "connection.connect_tcp.started":
            direct = details["host"] == host  # and not a proxy
        elif event == "connection.connect_tcp.complete" and direct:
            connection = details["return_value"]
            try:
                check_public(host, connection.get_extra_info("server_addr")[0])
            except InputError:
                connection.close()
                raise

    return trace


def _user_agent() -> str:
    with suppress(PackageNotFoundError):
        return f"tkg/{version('tkg')} (news feed reader)"
    return "tkg (news feed reader)"
