"""The bytes of one source: unpacked, with their beginning at hand for telling format and encoding."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from tkg.errors import InputError, LimitError
from tkg.sources.decoding import UNDECODABLE, encoding_of, has_bad_bytes
from tkg.sources.limits import DEEPEST_WRAPPING, HIGHEST_PACKING, LARGEST_UNPACKED, LONGEST_LINE, MB

_CHUNK = 1 << 16
_LONGEST_HEAD = 1 << 21
_PACKED_STEP = 1 << 11  # Small, so that what was read measures what was unpacked.
_GZIP = b"\x1f\x8b"
# In UTF-8, GB18030 and Big5 alike, no byte below "0" is part of a longer character.
_LAST_BOUNDARY = re.compile(rb".+[\0-/]", re.DOTALL)
_JSON = re.compile(rb"[\s\[]*\{")
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)""", re.IGNORECASE)
_HTML_CHARSET = re.compile(rb"""<meta\s[^<>]{0,200}?charset\s*=\s*["']?\s*([\w.:-]+)""", re.IGNORECASE)


class _Resumed(io.RawIOBase):
    """A stream whose beginning was read already."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase, step: int = _CHUNK) -> None:
        self._head, self._rest, self._step = io.BytesIO(head), rest, step
        self.given = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = min(len(buffer), self._step)
        data = self._head.read(size) or self._rest.read1(size)
        buffer[: len(data)] = data
        self.given += len(data)
        return len(data)


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: _Resumed) -> None:
        self._packed, self._file = packed, gzip.GzipFile(fileobj=packed, mode="rb")
        self._size = 0
        self._damage: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._damage:
            raise self._damage
        try:
            size = self._file.readinto1(buffer)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            self._damage = InputError(f"the gzip file is cut short or damaged: {error}")
            raise self._damage from None
        self._size += size
        if self._size > LARGEST_UNPACKED:
            raise LimitError(f"the file unpacks to more than the limit of {LARGEST_UNPACKED // MB:,} MB")
        if self._size > max(2 * MB, HIGHEST_PACKING * self._packed.given):
            raise LimitError(f"the file unpacks to more than the limit of {HIGHEST_PACKING} times its size")
        return size


def _read_head(stream: io.BufferedIOBase, live: bool) -> bytes:
    head = bytearray()
    try:
        while len(head) < _CHUNK and (chunk := stream.read1(_CHUNK)):
            head += chunk
            if live and head.startswith(b"{") and head.rstrip(b"\r\n").endswith(b"}") and head.endswith(b"\n"):
                return bytes(head)  # A program that pipes in a line at a time may be waiting for its answer.
        if len(head) >= _CHUNK:
            head += stream.readline(_LONGEST_HEAD)
    except InputError as error:
        # What came before the damage is still read, and the stream raises again where it lies.
        if isinstance(error, LimitError) or b"\n" not in head:
            raise
        del head[head.rindex(b"\n") + 1 :]
    return bytes(head)


class Content:
    """Read once, by one of `lines`, `text`, `stream` or `data`."""

    def __init__(
        self,
        name: str,
        stream: io.BufferedIOBase,
        *,
        encoding: str | None = None,
        charset: str | None = None,
        address: str | None = None,
        live: bool = False,
    ) -> None:
        """`encoding` is the user's word and `charset` the server's; `address` is where a download came from."""
        self.name, self.address = name, address
        self.requested = address
        """The address that was asked for, before any redirect."""
        self._chosen, self._charset = encoding, charset
        self.head = _read_head(stream, live)
        for _ in range(DEEPEST_WRAPPING):
            if self.head.startswith(_GZIP):
                stream = io.BufferedReader(_Unpacked(_Resumed(self.head, stream, _PACKED_STEP)), _CHUNK)
                self.head = _read_head(stream, live=False)
        if self.head.startswith(_GZIP):
            raise LimitError(f"gzip is nested deeper than the limit of {DEEPEST_WRAPPING} levels")
        self._bytes = io.BufferedReader(_Resumed(self.head, stream), _CHUNK)

    @property
    def suffix(self) -> str:
        path = self.name.partition("?")[0] if self.address else self.name
        return PurePosixPath(path.lower().removesuffix(".gz")).suffix

    @cached_property
    def encoding(self) -> str:
        inside = _XML_ENCODING.match(self.head)
        if not inside and self.head.lstrip().startswith(b"<") and not re.search(rb"<(rss|feed)\b", self.head[:2000]):
            inside = _HTML_CHARSET.search(self.head)
        labels = [label for label in (inside and inside[1].decode(), self._charset) if label]
        sample = self.head
        # A head that was cut here, or JSON that its writer did not finish, may end within a character.
        if (len(sample) >= _LONGEST_HEAD or _JSON.match(sample)) and (cut := _LAST_BOUNDARY.match(sample)):
            sample = cut[0]
        return encoding_of(sample, self._chosen, labels)

    @cached_property
    def opening(self) -> str:
        """The first lines, for telling the format."""
        return self.head.decode(self.encoding, UNDECODABLE).lstrip("\ufeff \t\r\n")

    def stream(self) -> io.TextIOWrapper:
        """Text with its line ends made `\\n`, and marks for `check_decoded` where bytes were bad."""
        return io.TextIOWrapper(self._bytes, self.encoding, UNDECODABLE)

    def lines(self) -> Iterator[str | None]:
        """None stands for a line past the limit."""
        stream = self.stream()
        while line := stream.readline(LONGEST_LINE + 1):
            if len(line) <= LONGEST_LINE or line.endswith("\n"):
                yield line
                continue
            yield None
            while line and not line.endswith("\n"):
                line = stream.readline(LONGEST_LINE)

    def text(self, limit: int, what: str) -> str:
        text = self.stream().read(limit + 1)
        if len(text) > limit:
            raise LimitError(f"{what} is longer than the limit of {limit:,} characters")
        return text.lstrip("\ufeff")

    def data(self, limit: int, what: str) -> bytes:
        data = self._bytes.read(limit + 1)
        if len(data) > limit:
            raise LimitError(f"{what} is larger than the limit of {limit // MB} MB")
        return data

    def check_decoded(self, text: str) -> None:
        if has_bad_bytes(text):
            raise self.undecodable()

    def undecodable(self) -> InputError:
        name = self.encoding.replace("_", "-").removesuffix("-sig")
        return InputError(f"the bytes are not valid {name}; if the encoding is another, name it with --encoding")
