"""Answers are kept with the rows that they were worked out from, and given again while the graph has those rows.

So a kept answer cannot go stale, and outlives any write that does not touch its story.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from weakref import WeakKeyDictionary

from tkg.graph import Database
from tkg.questions.answers import Answer
from tkg.questions.index import Read
from tkg.questions.targets import Reader

MOST_ANSWERS = 64
"""For each open graph."""


class _Kept:
    last: tuple[list[Read], Answer] | None = None


def _shelf() -> Callable[..., _Kept]:
    return lru_cache(MOST_ANSWERS)(lambda *question: _Kept())


_shelves: WeakKeyDictionary[Database, Callable[..., _Kept]] = WeakKeyDictionary()


def remembered(db: Database, work: Callable[..., Answer], reader: Reader, *arguments: Hashable) -> Answer:
    """What `work(reader, *arguments)` returns."""
    index = reader.index
    shelf = _shelves.get(db) or _shelves.setdefault(db, _shelf())
    kept = shelf(work, reader.document and reader.document[0].id, index.as_of, *arguments)
    if (last := kept.last) and index.still_gives(last[0]):
        return last[1]
    answer = work(reader, *arguments)
    kept.last = None if index.reads is None or reader.has_read_clock else (index.reads, answer)
    return answer
