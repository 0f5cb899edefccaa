"""Workers on a Dask cluster. They only compute: the client reads the sources and writes the graph."""

import logging
import time
from concurrent.futures import CancelledError, Executor, Future

from distributed import Client, KilledWorker

from tkg.errors import TkgError, UsageError
from tkg.ingestion.workers import Result, WorkerDiedError, Workers

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 5

log = logging.getLogger(__name__)


class Cluster(Workers):
    """The scheduler itself hands the tasks of a lost worker to the others."""

    is_remote = True

    def __init__(self, address: str) -> None:
        self._address = address
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise UsageError(f"{address} is not a scheduler's address such as tcp://host:8786: {error}") from None
        except OSError:
            raise TkgError(f"no Dask scheduler answers at {address}") from None
        self._recount()
        if not self._threads:
            log.warning("the scheduler at %s has no workers yet; waiting for one", address)
        super().__init__()

    @property
    def count(self) -> int:
        if time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            self._recount()
        return max(self._threads, 1)

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except KilledWorker:
            raise WorkerDiedError("every worker that took it died, perhaps for lack of memory") from None
        except CancelledError:
            raise self._lost() from None

    def close(self) -> None:
        self._client.close()

    def _start(self) -> Executor:
        return self._client.get_executor(pure=False)

    def _recount(self) -> None:
        """Workers come and go, and enough work is kept in flight for those there are."""
        if self._client.status != "running":
            raise self._lost()
        try:
            self._threads: int = sum(self._client.nthreads().values())
        except OSError:
            raise self._lost() from None
        self._counted_at = time.monotonic()

    def _lost(self) -> TkgError:
        return TkgError(f"lost the Dask scheduler at {self._address}; what was stored is kept, so run again")
