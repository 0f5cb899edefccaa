"""The garbage collector's pace in the processes that tkg starts itself."""

import atexit
import gc


def collect_rarely() -> None:
    """A run makes millions of small records and next to no cycles, so looking for them often, or at exit, is waste."""
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
