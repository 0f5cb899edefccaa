"""The files of an export: gzipped or not, and written so that a failure leaves an earlier file as it was."""

import gzip
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from tkg.errors import TkgError


def as_text(file: Any) -> TextIO:
    """The text of a buffered binary file. Its content says whether it is gzipped, since a pipe has no name."""
    return io.TextIOWrapper(gzip.GzipFile(fileobj=file) if file.peek(1).startswith(b"\x1f") else file, "utf-8-sig")


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that takes the place of `path` once it is whole. A name that ends in `.gz` is gzipped."""
    # A pipe or a device, such as /dev/stdout, is written to and not replaced.
    in_place = path.exists() and not path.is_file()
    final = path.resolve()
    draft = path if in_place else final.with_name(f".{final.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as raw:
            # With no name or time in its header, the same graph gives the same bytes.
            packed = gzip.GzipFile("", "wb", 6, raw, mtime=0) if path.suffix.lower() == ".gz" else raw
            with io.TextIOWrapper(packed, encoding, newline="") as text:
                yield text
        if not in_place:
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.replace(final)
    except OSError as error:
        raise TkgError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if not in_place:
            with suppress(OSError):
                draft.unlink()
