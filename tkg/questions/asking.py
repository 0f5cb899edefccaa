"""`ask`: a question in Chinese, read by its form."""

from dataclasses import replace

from tkg.errors import NotFoundError, UsageError
from tkg.graph import Database
from tkg.questions.answers import Answer, Row
from tkg.questions.calendar import Stretch
from tkg.questions.comparing import between, explain
from tkg.questions.placing import when
from tkg.questions.queries import LIMIT, check_page, dated_entry, page, reading, side, story
from tkg.questions.remembering import remembered
from tkg.questions.targets import Reader, Target, checked
from tkg.records import Label
from tkg.zh.questions import FORMS, read_question
from tkg.zh.script import fold

_SIDES: dict[str, Label] = {"before": "BEFORE", "after": "AFTER", "during": "OVERLAP"}


def ask(
    db: Database,
    question: str,
    *,
    document: str | None = None,
    as_of: str | None = None,
    everything: bool = False,
    limit: int = LIMIT,
    offset: int = 0,
) -> Answer:
    """Answer a question that has one of the forms in `tkg.zh.questions.FORMS`."""
    check_page(limit, offset)
    read = read_question(fold(checked(question)))
    if read is None:
        raise UsageError(f"cannot read the question “{question}”; the forms that tkg reads are: {'、'.join(FORMS)}")
    with reading(db, document, as_of) as reader:
        x = read.readings[0][0]
        if read.form in _SIDES:
            return remembered(db, side, reader, x, _SIDES[read.form], everything, limit, offset)
        if read.form == "what":
            if reader.date(x):
                return side(reader, x, "OVERLAP", everything, limit, offset)
            return remembered(db, story, reader, x, Stretch(), None, limit, offset)
        if read.form == "when":
            target = reader.event(x)
            return page([dated_entry(target.x)], limit, offset, [target], f"{x}: {when(target.x.best)}")
        if read.form == "which":
            return _which(reader, *_both(reader, read.readings), limit, offset)
        a, b = _both(reader, read.readings)
        return page(between(reader, a, b, everything), limit, offset, [t for t in (a, b) if isinstance(t, Target)])


def _both(reader: Reader, readings: list[tuple[str, ...]]) -> tuple[Target | Stretch, Target | Stretch]:
    """The first way of cutting the words in two under which both name something."""
    for x, y in readings[:-1]:
        try:
            return _pair(reader, x, y)
        except NotFoundError:
            continue
    return _pair(reader, *readings[-1])


def _pair(reader: Reader, x: str, y: str) -> tuple[Target | Stretch, Target | Stretch]:
    # In 2025年3月1日和5日 the second date takes its year and month from the first.
    if reader.date(x) and (both := reader.date(f"{x}至{y}")):
        return both, both
    return reader.read(x), reader.read(y)


def _which(reader: Reader, a: Target | Stretch, b: Target | Stretch, limit: int, offset: int) -> Answer:
    """The two events, the earlier first."""
    if isinstance(a, Stretch) or isinstance(b, Stretch):
        raise UsageError("哪个先 compares two events, not dates")
    order = explain(reader, a, b)
    early, late = (b.row, a.row) if order.relation == "AFTER" else (a.row, b.row)
    verdict = {
        "OVERLAP": f"{_named(early)} and {_named(late)} overlap in time",
        "UNKNOWN": f"the reports do not say whether {_named(early)} or {_named(late)} came first",
    }.get(order.relation, f"{_named(early)} came before {_named(late)}")
    grounds = "; ".join(step.reason for step in order.steps if step.relation != "SAME_AS")
    reason = f"{verdict}: {grounds}" if grounds else verdict
    rows = [
        replace(row, confidence=order.confidence, reason=reason, disagreement=order.disagreement or row.disagreement)
        for row in (early, late)
    ]
    shown = tuple(rows[offset : offset + limit])
    return Answer(shown, (a.row, b.row), (*a.alternatives, *b.alternatives), verdict, len(rows) > offset + limit)


def _named(row: Row) -> str:
    return f"“{row.text}” ({row.id})"
