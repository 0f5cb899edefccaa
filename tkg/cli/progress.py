"""Progress on stderr, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(doing: str, *, wanted: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """The bar pulses until it is told a total."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = doing, BarColumn(), "{task.fields[count]}", TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None, count="")

        def show(done: int, total: int | None) -> None:
            count = f"{done:,} documents" if total is None else f"{done:,} of {total:,} documents"
            bar.update(task, completed=done, total=total, count=count)

        yield show
