"""Reading ahead, so that a source that stalls holds back neither finished documents nor a request to stop."""

import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Prefetcher(Generic[Item]):
    """Reads `items` on a thread of its own, and pauses while what waits to be taken weighs `capacity`."""

    def __init__(self, items: Iterable[Item], weigh: Callable[[Item], int], capacity: int) -> None:
        self._weigh = weigh
        self._capacity = capacity
        self._waiting: list[Item] = []
        self._weight = 0
        self._ended = False
        self._closed = False
        self._failure: BaseException | None = None
        self._changed = threading.Condition()
        # A daemon, because a read of stdin or of a silent server cannot be called off.
        threading.Thread(target=self._read, args=(items,), name="tkg-prefetch", daemon=True).start()

    @property
    def exhausted(self) -> bool:
        with self._changed:
            return (self._ended or self._closed) and not self._waiting

    def take(self, timeout: float) -> list[Item]:
        """All that has been read since the last call; waits up to `timeout` seconds if that is nothing."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._ended or self._closed, timeout)
            taken, self._waiting, self._weight = self._waiting, [], 0
            self._changed.notify_all()
        return taken

    def close(self) -> None:
        """Read no further. What has been read can still be taken."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def raise_failure(self) -> None:
        """Raise the exception that cut the items short, if one did."""
        if self._failure:
            raise self._failure

    def _read(self, items: Iterable[Item]) -> None:
        try:
            for item in items:
                with self._changed:
                    self._waiting.append(item)
                    self._weight += self._weigh(item)
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: self._weight < self._capacity or self._closed)
                    if self._closed:
                        return
        except BaseException as failure:
            self._failure = failure
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()
