"""What reaches the terminal: results on stdout, all else on stderr, and news text never as a control code."""

import json
import logging
import re
import sys
from collections.abc import Iterable
from typing import Any

# Control codes, line separators, and the marks that reverse the direction of what follows them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_LINE_BREAKS = re.compile("[\t\r\n]+")


def printable(text: str) -> str:
    """The text on one line, with its control codes spelled out."""
    return _UNPRINTABLE.sub(_spell_out, _LINE_BREAKS.sub(" ", text))


def _spell_out(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def json_line(record: dict[str, Any]) -> str:
    return _UNPRINTABLE.sub(_spell_out, json.dumps(record, ensure_ascii=False))


def print_json(records: Iterable[dict[str, Any]]) -> None:
    for record in records:
        print(json_line(record))


def tell(message: str) -> None:
    """Say something that is not a result."""
    for line in message.split("\n"):
        print(printable(line), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Messages(logging.Handler):
    """Shows the library's log as lines such as `warning: …`, without tracebacks."""

    def emit(self, record: logging.LogRecord) -> None:
        level = f"{record.levelname.lower()}: " if record.levelno > logging.INFO else ""
        tell(level + printable(record.getMessage()))
