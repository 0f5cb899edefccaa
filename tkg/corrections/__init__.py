"""Users' corrections: how they are made, and how they are applied again after articles change.

This module holds the hooks that writing calls. They load the solver only where there are corrections to apply.
"""

from tkg.corrections.entries import Corrected
from tkg.corrections.hooks import as_corrected, check_export, forget, reapply, restore

__all__ = ["Corrected", "as_corrected", "check_export", "forget", "reapply", "restore"]
