"""The parts of a row that every format shows: its line and its sources."""

import re
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from tkg.questions.answers import Row, Source

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")


class Citation(NamedTuple):
    name: str
    url: str | None


def plain(text: str) -> str:
    """The text on one line, without control codes, which XML and iCalendar forbid and terminals obey."""
    return _CONTROL.sub(" ", text).strip()


def line(row: Row) -> str:
    """Who did what, with the event's state unless it simply took place."""
    state = "" if row.state in ("happened", "ongoing") else f" ({row.state})"
    return plain(row.summary or row.sentence) + state


def link(url: str | None) -> str | None:
    """An address that is safe to follow and to embed. A feed may give any text as one, `javascript:` included."""
    if url and url.lower().startswith(("http://", "https://")):
        return quote(url, safe="%/:?#@!$&*+,;=~[]")
    return None


def citations(row: Row) -> list[Citation]:
    """Each publisher once, that of the best report first. An article with no publisher goes by its title or id."""
    cited: dict[str, str | None] = {}
    reports: list[Row | Source] = [row, *row.sources]
    for report in reports:
        name = plain(report.publisher or report.title or report.document)
        cited[name] = cited.get(name) or link(report.url)
    return [Citation(*citation) for citation in cited.items()]


def as_html(row: Row) -> str:
    """A row's sentence, disagreement and linked sources."""
    sources = ", ".join(
        f'<a href="{escape(url)}">{escape(name)}</a>' if url else escape(name) for name, url in citations(row)
    )
    told = [escape(plain(text)) for text in (row.sentence, row.disagreement) if text]
    return "".join(f"<p>{paragraph}</p>" for paragraph in (*told, sources))
