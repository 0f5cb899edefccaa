"""The documents that one run has met."""

import sqlite3
from typing import NamedTuple


class Sighting(NamedTuple):
    fingerprint: str
    place: str


class DuplicateTracker:
    """The latest sighting of each id. SQLite moves it to a temporary file as it grows, so memory stays flat."""

    def __init__(self) -> None:
        self._store = sqlite3.connect("")
        self._store.execute("PRAGMA journal_mode = OFF")
        self._store.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, fingerprint TEXT, place TEXT) WITHOUT ROWID")

    def swap(self, id: str, fingerprint: str, place: str) -> Sighting | None:
        """Record a sighting, and return the one before it."""
        # The name of a file need not be Unicode.
        place = place.encode(errors="backslashreplace").decode()
        earlier = self._store.execute("SELECT fingerprint, place FROM seen WHERE id = ?", (id,)).fetchone()
        self._store.execute(
            "INSERT OR REPLACE INTO seen VALUES (?, ?, ?)",
            (id, fingerprint, place),
        )
        return Sighting(*earlier) if earlier else None

    def close(self) -> None:
        self._store.close()
