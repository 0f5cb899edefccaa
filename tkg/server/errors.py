"""Every failure as JSON, with the status that fits it."""

import json
import logging
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tkg.errors import (
    ConflictError,
    DatabaseError,
    ImplausibleError,
    InputError,
    LimitError,
    NotFoundError,
    StaleError,
    TkgError,
    UsageError,
)

RETRY_AFTER = 5
"""Seconds: about what an ingest needs to write a batch."""

UNEXPECTED = "an unexpected error; the server's log names it"

_STATUSES = {
    LimitError: 413,
    InputError: 400,
    UsageError: 400,
    NotFoundError: 404,
    ConflictError: 409,
    DatabaseError: 503,
}

log = logging.getLogger(__name__)


def failure(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        # FastAPI's own word for a body that it cannot parse names no cause.
        cause = f": {error.__cause__}" if error.__cause__ else ""
        return _response(error.status_code, f"{error.detail}{cause}", error.headers)
    if isinstance(error, RequestValidationError):
        return _response(400, describe_faults(error.errors()))
    if not isinstance(error, TkgError):
        log.error("unexpected %s: %s", type(error).__name__, error, exc_info=error)
        return _response(500, UNEXPECTED)
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
    if status >= 500:
        log.warning("%s", error)
    return _response(status, str(error), {"Retry-After": str(RETRY_AFTER)} if status == 503 else None, _fields(error))


def describe_faults(faults: Iterable[Mapping[str, Any]]) -> str:
    """pydantic's errors as one line that names each parameter."""
    return "; ".join(map(_fault, faults))


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not valid JSON: {fault['ctx']['error']} at character {fault['loc'][-1]}"
    if fault["type"] == "extra_forbidden":
        return f"{fault['loc'][-1]}: unknown parameter"
    return f"{fault['loc'][-1]}: {fault['msg'].removeprefix('Value error, ')}"


def _fields(error: TkgError) -> dict[str, Any]:
    """What a client needs, beside the message, to act on the error."""
    match error:
        case NotFoundError():
            return {"suggestions": [asdict(row) for row in error.suggestions]}
        case StaleError():
            return {"code": "stale"}
        case ConflictError():
            return {"corrections": [asdict(correction) for correction in error.corrections]}
        case ImplausibleError():
            return {"code": "implausible"}
    return {}


def _response(
    status: int, detail: str, headers: Mapping[str, str] | None = None, fields: Mapping[str, Any] | None = None
) -> Response:
    # A message may quote half a surrogate pair from the request, which only an escape can spell.
    body = json.dumps({"detail": detail, **(fields or {})}, ensure_ascii=False).encode(errors="backslashreplace")
    return Response(body, status, headers, media_type="application/json")
