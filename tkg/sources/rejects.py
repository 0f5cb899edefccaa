"""The file in which bad items are saved, to be mended and read again."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from tkg.sources.items import Reject


class RejectFile:
    """Appends each item once, however many rounds and runs reject it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.open("a").close()
        self._saved: set[bytes] = set()
        self._size = 0

    def save(self, reject: Reject) -> None:
        if not (line := reject.to_line()):
            return
        if self._path.is_file() and self._path.stat().st_size != self._size:
            with self._path.open(encoding="utf-8-sig", errors="replace", newline="\n") as file:
                self._saved = set(map(_digest, file))
            self._size = self._path.stat().st_size
        elif not self._path.exists():
            self._saved, self._size = set(), 0
        if (digest := _digest(line)) not in self._saved:
            with self._path.open("ab") as appended:
                self._size += appended.write(f"{line}\n".encode())
            self._saved.add(digest)


def _digest(line: str) -> bytes:
    """The reason is left out, since it holds a line number, which changes as a feed grows."""
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(line), dict):
            record.pop("rejected", None)
            line = json.dumps(record, sort_keys=True)
    return hashlib.blake2b(line.strip().encode(), digest_size=12).digest()
