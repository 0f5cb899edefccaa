"""An answer as the JSON that TimelineJS 3 loads. Its texts are HTML."""

import json
import re
from collections.abc import Iterable
from html import escape
from typing import Any

from tkg.formats.dates import days, is_timed, when
from tkg.formats.lines import as_html, line, plain
from tkg.questions.answers import Row

_PARTS = ("year", "month", "day", "hour", "minute")


def timelinejs(rows: Iterable[Row], title: str | None) -> str:
    """Every slide needs a date, so a row with none is left out."""
    timeline: dict[str, Any] = {"events": [_slide(row) for row in rows if row.earliest or row.latest]}
    if title:
        timeline = {"title": {"text": {"headline": escape(plain(title))}}} | timeline
    return json.dumps(timeline, ensure_ascii=False, indent=1) + "\n"


def _slide(row: Row) -> dict[str, Any]:
    ends = [end.strip() for end in days(row.earliest, row.latest).split("~")]
    known = [row.earliest or ""] if is_timed(row) else [end for end in ends if end]
    slide: dict[str, Any] = dict(zip(("start_date", "end_date"), map(_date, known), strict=False))
    if "" in ends:
        slide["display_date"] = when(row)
    text = {"headline": escape(line(row)), "text": as_html(row)}
    # With `autolink`, TimelineJS would make links of addresses in the news text.
    return slide | {"text": text, "autolink": False} | ({"unique_id": row.cluster} if row.cluster else {})


def _date(instant: str) -> dict[str, int]:
    return dict(zip(_PARTS, map(int, re.findall(r"^-\d+|\d+", instant)), strict=False))
