"""Queues in which requests wait for their turn without holding a thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends

from tkg.errors import BusyError
from tkg.server.limits import LONGEST_QUEUE


class Queue:
    """Lets `width` requests work at a time. Each kind of work has a queue, so that no kind holds up another."""

    def __init__(self, width: int) -> None:
        self._free = asyncio.Semaphore(width)
        self.waiting = asynccontextmanager(self._wait)
        # The turn ends with the work, so that a client that reads its answer slowly holds up no other.
        self.turn = Depends(self._wait, scope="function")

    async def _wait(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(LONGEST_QUEUE):
                await self._free.acquire()
        except TimeoutError:
            raise BusyError(f"other requests have kept the server busy for {LONGEST_QUEUE} seconds") from None
        try:
            yield
        finally:
            self._free.release()
