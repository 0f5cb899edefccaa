"""Answers are kept with the rows that they were worked out from, and given again while the graph has those rows.

So a kept answer cannot go stale, and outlives any write that does not touch its story.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache

from tkg.questions.answers import Answer
from tkg.questions.index import Read
from tkg.questions.targets import Reader


class _Kept:
    last: tuple[list[Read], Answer] | None = None


@lru_cache(maxsize=64)
def _kept(*question: Hashable) -> _Kept:
    return _Kept()


def remembered(work: Callable[..., Answer], reader: Reader, *arguments: Hashable) -> Answer:
    """What `work(reader, *arguments)` returns."""
    index = reader.index
    kept = _kept(work, reader.zone, reader.document and reader.document[0].id, index.as_of, *arguments)
    if (last := kept.last) and index.still_gives(last[0]):
        return last[1]
    answer = work(reader, *arguments)
    kept.last = None if index.reads is None or reader.has_read_clock else (index.reads, answer)
    return answer
