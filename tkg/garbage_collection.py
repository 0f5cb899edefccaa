"""When the processes that tkg starts look for garbage, and when they give memory back."""

import atexit
import ctypes
import gc


def collect_rarely() -> None:
    """A run makes millions of small records and next to no cycles, so looking for them often, or at exit, is waste."""
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)


def return_free_memory() -> None:
    """glibc keeps the gaps between living objects, which after a large write are a third of the process."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
