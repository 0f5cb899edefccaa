"""Paths, folders and `file:` addresses."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tkg.errors import InputError
from tkg.sources.formats import SUFFIXES


def local_path(source: str) -> Path:
    if source.lower().startswith("file:"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        # feedparser makes file://tmp/a of file:///tmp/a.
        _, host, path, *_ = urlsplit(source)
        return Path(url2pathname(path if host in ("", "localhost") else f"/{host}{path}"))
    if scheme := re.match(r"(\w{2,})://", source):
        raise InputError(f"{scheme[1]} addresses are not read; give a path, or an http or https address")
    if not source or "\0" in source:
        raise InputError("no such file or folder")
    return Path(source)


def files_in(folder: Path) -> Iterator[Path | OSError]:
    """Every file within, in order of name, and the error of each folder that cannot be listed."""
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        # A browser saves what a page embeds in a folder beside it.
        embedded = {f"{Path(name).stem}_files" for name in names if name.lower().endswith((".html", ".htm"))}
        folders[:] = sorted(name for name in folders if not _is_hidden(name) and name not in embedded)
        paths = (Path(parent, name) for name in sorted(names) if not _is_hidden(name))
        yield from (path for path in paths if os.path.isfile(path) or not os.path.exists(path))  # noqa: PTH110, PTH113
    yield from errors


def has_known_suffix(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(".gz") or Path(name).suffix in SUFFIXES


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))
