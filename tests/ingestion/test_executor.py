import os
import threading
import time
from contextlib import closing
from itertools import count

import pytest

from tkg.errors import ModelError
from tkg.events.models import write_manifest
from tkg.ingestion import executor as flow
from tkg.ingestion.executor import OrderedExecutor
from tkg.ingestion.jobs import Job
from tkg.ingestion.tasks import Failure, analysis_alone
from tkg.ingestion.workers import Processes, Workers
from tkg.records import Analysis, Document
from tkg.settings import Settings


class Fatal(Analysis):
    """Ends the process that receives it, as a crash in a compiled library would."""

    def __reduce__(self):
        return os._exit, (1,)


def job(number, kind=Analysis):
    return Job(kind(Document(str(number), "文" * 1_500)), str(number))


def results(workers, jobs, settings=None):
    ticks = OrderedExecutor(workers, settings or Settings(), stop=None, resolve=False).through(
        jobs, iter, analysis_alone
    )
    return [result for finished in ticks for _, result in finished]


def test_an_endless_source_is_read_only_a_little_ahead():
    read = count()
    with Workers() as workers:
        endless = (job(next(read)) for _ in count())
        with closing(
            OrderedExecutor(workers, Settings(), stop=None, resolve=False).through(endless, iter, analysis_alone)
        ) as ticks:
            done = 0
            while done < 500:
                done += len(next(ticks))
            time.sleep(0.2)
    assert (next(read) - done) * 1_500 < 2 * (flow.READ_AHEAD + flow.IN_FLIGHT)


def test_a_stop_finishes_what_has_been_read():
    stop, read = threading.Event(), count()
    with Workers() as workers:
        done = []
        for finished in OrderedExecutor(workers, Settings(), stop=stop, resolve=False).through(
            map(job, read), iter, analysis_alone
        ):
            done += finished
            if done:
                stop.set()
    assert [job.place for job, _ in done] == [str(number) for number in range(len(done))]
    assert next(read) - len(done) <= 1


def test_a_document_that_kills_its_worker_costs_only_itself():
    jobs = [job(number, Fatal if number == 7 else Analysis) for number in range(20)]
    with Processes(2) as workers:
        outcomes = results(workers, jobs)
    assert isinstance(outcomes.pop(7), Failure)
    assert outcomes == [job.subject for job in jobs if job.place != "7"]


def test_a_broken_model_ends_the_run(tmp_path):
    write_manifest(tmp_path, "features")
    with Workers() as workers, pytest.raises(ModelError):
        results(workers, [Job(Document("a", "货轮起火。"), "a")], Settings(model=tmp_path))
