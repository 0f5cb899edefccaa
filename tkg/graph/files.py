"""The files of an export: gzipped or not, and written so that a failure leaves an earlier file as it was."""

import gzip
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from tkg.errors import TkgError


def as_text(file: Any) -> TextIO:
    """The text of a buffered binary file. Its content says whether it is gzipped, since a pipe has no name."""
    return io.TextIOWrapper(gzip.GzipFile(fileobj=file) if file.peek(1).startswith(b"\x1f") else file, "utf-8-sig")


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that takes the place of `path` once it is whole. A name that ends in `.gz` is gzipped."""
    # A pipe or a device, such as /dev/stdout, is written to and not replaced.
    in_place = path.exists() and not path.is_file()
    try:
        with path.open("wb") if in_place else _draft(path.resolve()) as raw:
            # With no name or time in its header, the same graph gives the same bytes.
            packed = gzip.GzipFile("", "wb", 6, raw, mtime=0) if path.suffix.lower() == ".gz" else raw
            with io.TextIOWrapper(packed, encoding, newline="") as text:
                yield text
    except OSError as error:
        raise TkgError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def _draft(final: Path) -> Iterator[BinaryIO]:
    """A file that is renamed to `final` if the block succeeds.

    Where the system allows it, the file has no name until it is whole, so that a process that is killed leaves nothing.
    """
    part = final.with_name(f".{final.name}.{os.getpid()}.part")
    try:
        handle, named = os.open(final.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), False
    except (AttributeError, OSError):
        handle, named = os.open(part, os.O_CREAT | os.O_TRUNC | os.O_WRONLY, 0o666), True
    try:
        with os.fdopen(handle, "wb", closefd=False) as file:
            yield file
        os.fsync(handle)
        if not named:
            # Only with a folder's descriptor does Python follow the link; for an absolute path its value is unused.
            os.link(f"/proc/self/fd/{handle}", part, src_dir_fd=handle, follow_symlinks=True)
        part.replace(final)
    finally:
        os.close(handle)
        with suppress(OSError):
            part.unlink()
