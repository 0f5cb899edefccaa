"""Answers as short, numbered, dated and cited lines for a language model's prompt."""

from collections.abc import Sequence
from typing import Any

from tkg.errors import UsageError
from tkg.formats.dates import days, when
from tkg.formats.lines import line, link, plain
from tkg.questions.answers import Answer, ArticleHit, Changes, Explanation, Listing, Row, Source, Step, Story

BUDGET = 4000
SMALLEST_BUDGET = 100

Item = Row | Source | ArticleHit | Story | Step


def context(result: Answer | Changes | Explanation | Listing[Any], budget: int | None = None) -> str:
    """At most `budget` characters. Links give way first, then rows; the last line says how many were left out.

    A list of developments keeps its most reported rows, so that it still spans its story. Any other keeps its first.
    """
    budget = BUDGET if budget is None else budget
    if budget < SMALLEST_BUDGET:
        raise UsageError(f"the budget must be at least {SMALLEST_BUDGET} characters")
    items: Sequence[Item] = result.steps if isinstance(result, Explanation) else result.rows
    head, more = _head(result), getattr(result, "more", False)
    linked = _text(head, [_line(item, linked=True) for item in items], 0, more)
    if len(linked) <= budget:
        return linked
    lines = [_line(item, linked=False) for item in items]
    by_worth = list(range(len(items)))
    if isinstance(result, Answer) and result.kind in ("timeline", "before", "after", "during", "between"):
        by_worth.sort(key=lambda place: -result.rows[place].articles)
    for count in range(min(len(items), budget // len("1. ? x\n")), 0, -1):
        text = _text(head, [lines[place] for place in sorted(by_worth[:count])], len(items) - count, more)
        if len(text) <= budget:
            return text
    text = _text([] if lines else head, [lines[place] for place in by_worth[:1]], max(len(items) - 1, 0), more)
    return text if len(text) <= budget else text[: budget - 2] + "…\n"


def _text(head: list[str], lines: list[str], left_out: int, more: bool) -> str:
    numbered = [f"{number}. {text}" for number, text in enumerate(lines, 1)]
    foot = [f"({left_out}{'+' if more else ''} more left out)"] if left_out else ["(there are more)"] if more else []
    return "\n".join([*head, *numbered, *foot] or ["nothing found"]) + "\n"


def _head(result: Answer | Changes | Explanation | Listing[Any]) -> list[str]:
    if isinstance(result, Changes):
        return [f"cursor: {result.cursor}"]
    if isinstance(result, Explanation):
        verdict = f"A {result.relation} B (confidence {result.confidence:.2f})"
        order = "nothing orders A and B" if result.relation == "UNKNOWN" else verdict
        remarks = [f"reports disagree: {plain(result.disagreement)}"] if result.disagreement else []
        return [f"A: {_line(result.first)}", f"B: {_line(result.second)}", order, *remarks]
    if not isinstance(result, Answer):
        return []
    listed = {row.id for row in result.rows}
    head = [f"{result.kind}: {_line(row)}" for row in result.taken if row.id not in listed]
    if result.days is not None:
        head.append(f"days between 1 and 2: {result.days}")
    return [*head, *([f"note: {plain(result.note)}"] if result.note else [])]


def _line(item: Item, *, linked: bool = False) -> str:
    match item:
        case Step():
            return plain(f"{item.source} {item.relation} {item.target}: {item.reason}; “{item.sentence}”")
        case Story():
            return plain(f"{days(item.earliest, item.latest)} {item.title} [{item.id}, {item.articles} articles]")
        case ArticleHit():
            told, id, count = f"{item.published or '?'} {item.title or ''}: {item.snippet}", item.document, None
        case Source():
            told, id, count = f"{item.published or '?'} {item.sentence}", item.id, None
        case Row():
            remark = f" (reports disagree: {item.disagreement})" if item.disagreement else ""
            told, id = f"{when(item)} {line(item)}{remark}", item.id
            count = f"{item.articles} articles" if item.articles > 1 else None
    url = link(item.url) if linked and item.url != item.document else None
    return plain(f"{told} [{', '.join(filter(None, (item.publisher, id, url, count)))}]")
