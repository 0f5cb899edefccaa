"""Single values of a user's query, as JSON can hold them."""

import math
from typing import Any


def plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "as_integer_ratio"):
        # LadybugDB gives a sum of integers as a Decimal.
        if not math.isfinite(value):
            return str(value)
        return int(value) if not isinstance(value, float) and value == int(value) else float(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
