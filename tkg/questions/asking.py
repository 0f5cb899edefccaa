"""`ask`: a question in Chinese, answered according to its kind."""

from collections import Counter
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import product

from tkg.questions import finding, messages, timelines
from tkg.questions.answers import Answer
from tkg.questions.candidates import THRESHOLD, Candidate
from tkg.questions.explanation import explain
from tkg.questions.finding import Subject, Target
from tkg.questions.order import Order
from tkg.questions.query import TOP
from tkg.questions.reader import Cluster, checked
from tkg.questions.retrieval import Index
from tkg.times.interval import Interval
from tkg.zh.keywords import AMBIGUOUS
from tkg.zh.question_forms import Question, read_question

_SIDE_ROWS = 10
"""An answer to a question is shorter than a timeline."""
_PAIRED = 6
_LATEST_A_DAY = 3
_FIRM_DATE = 0.9


def ask(index: Index, text: str) -> Answer:
    reader = index.reader
    if finding.by_id(reader, text := checked(text)):
        return timelines.timeline(index, text)
    question = read_question(text)
    taken = finding.event(index, reader.query.taken) if reader.query.taken else None
    if question.pairs:
        return _about_two(index, question, taken)
    if question.kind in timelines.SIDES:
        if not (reader.query.top or reader.query.detail or reader.query.document):
            reader.query = replace(reader.query, top=_SIDE_ROWS)
        return timelines.side(index, question.x, question.kind, taken, question.context)
    if question.kind == "timeline":
        return timelines.timeline(index, taken.row.id if taken else question.x or None)
    if question.kind == "latest":
        return _latest(index, question.x)
    if question.kind == "search":
        return find(index, question.x, as_matched=True)
    target = taken or _when(index, question)
    answer = timelines.page(reader.query, [target.row], lambda row: row, question.kind)
    return replace(answer, taken=(target.row,), alternatives=target.alternatives)


def find(index: Index, x: str, *, as_matched: bool = False) -> Answer:
    reader = index.reader
    if target := finding.by_id(reader, x := checked(x)):
        return timelines.page(reader.query, [target.row], lambda row: row, "search")
    if period := finding.period(reader, x):
        return timelines.within(reader, period, "search")
    found = finding.matches(index, x, window=reader.window())
    if not found or found[0].match < THRESHOLD:
        finding.choose(reader, x, found)
    likely = [candidate for candidate in found if candidate.match >= THRESHOLD / 5]
    return timelines.page(reader.query, likely, partial(finding.matched_row, reader, as_matched=as_matched), "search")


def _when(index: Index, question: Question) -> Target:
    reader = index.reader
    found = finding.matches(index, question.x, question.context, reader.window())
    chosen = None
    if question.kind != "when" and found:
        # Of the events that fit the words as well as the best, the earliest or the latest is meant. Within one story,
        # a rival with a doubtful date is more often the same event, misdated.
        best = found[0]
        alike = [
            c
            for c in found
            if (c is best or c.cluster.story != best.cluster.story or c.cluster.confidence >= _FIRM_DATE)
            and all(c.features[name] >= best.features[name] - 0.02 for name in ("cover", "verb is trigger"))
            and (c is best or c.features["verb is trigger"] >= AMBIGUOUS)
            and c.cluster.interval.day
            and c.cluster.state == best.cluster.state
        ]
        chosen = (min if question.kind == "first" else max)(alike, key=lambda c: c.cluster.day, default=None)
        # The ranking does not know which of them is meant, so the chosen one is as likely as the best.
        chosen = chosen and chosen._replace(match=best.match)
    return finding.choose(reader, question.x, found, chosen)


def _latest(index: Index, words: str) -> Answer:
    """What has taken place most recently, with a few rows for each day."""
    reader, query = index.reader, index.reader.query
    if index.keywords(words):
        subject = finding.subject(index, words)
        main = {id: floor for number, (id, floor) in enumerate(subject.stories.items()) if floor > 0.55 or number == 0}
        subject = subject._replace(stories=main)
    elif query.story or query.entity:
        subject = Subject({query.story: 1.0} if query.story else {}, {})
    else:
        newest = timelines.within(reader, Interval.covering(reader.covered.latest[:10]), "latest")
        return replace(newest, rows=newest.rows[::-1])
    window, days, chosen = reader.window(), Counter[str](), []
    for cluster in timelines.by_salience(reader, subject):
        is_about = not subject.documents or subject.documents.get(cluster.report.rpartition("#")[0], 0) > 0.2
        if (
            is_about
            and cluster.state not in ("planned", "cancelled")
            and cluster.interval.day
            and window.contains(cluster.interval)
        ):
            days[cluster.day] += 1
            chosen += [cluster] * (query.detail or days[cluster.day] <= _LATEST_A_DAY)
    chosen.sort(key=lambda cluster: cluster.day, reverse=True)
    answer = timelines.page(query, chosen if query.detail else chosen[: query.top or TOP], reader.row, "latest")
    return replace(answer, stories=reader.stories(list(dict.fromkeys(row.story for row in answer.rows if row.story))))


def _about_two(index: Index, question: Question, taken: Target | None) -> Answer:
    reader = index.reader
    x, y = question.pairs[0]
    # In 2025年3月1日和5日之间, the second date takes its year and month from the first.
    if question.kind == "between" and (periods := reader.periods(f"{x}至{y}")):
        return timelines.within(reader, periods[0], "between")
    a, b = _pair(index, question)
    order = explain(reader, a := taken or a, b, briefly=True)
    swap = order.relation == "AFTER" or (
        order.relation != "BEFORE" and (b.row.earliest or "~") < (a.row.earliest or "")
    )
    early, late = (b, a) if swap else (a, b)
    if question.kind == "between" and early.cluster and late.cluster:
        answer = _between(index, early.cluster, late.cluster)
    else:
        template = {"OVERLAP": messages.OVERLAPPING, "UNKNOWN": messages.ORDER_UNKNOWN}.get(order.relation)
        verdict = (template or messages.CAME_FIRST).format(first=early.row.summary, second=late.row.summary)
        first, last = Interval.of(early.row).day, Interval.of(late.row).day
        days = (date.fromisoformat(last) - date.fromisoformat(first)).days if first and last else None
        note = verdict if days is None else f"{verdict}; {messages.DAYS_APART.format(days=days)}"
        reason = "; ".join([verdict, *(step.reason for step in order.steps if step.relation != "SAME_AS")])
        rows = [replace(target.row, confidence=order.confidence, reason=reason) for target in (early, late)]
        answer = replace(timelines.page(reader.query, rows, lambda row: row, question.kind), note=note, days=days)
    return replace(answer, taken=(a.row, b.row), alternatives=(*a.alternatives, *b.alternatives))


def _pair(index: Index, question: Question) -> tuple[Target, Target]:
    """The two events that fit best together, over the ways of cutting the words and of reading what they leave out."""

    def fit(first: Candidate, second: Candidate) -> float:
        a, b = first.cluster, second.cluster
        is_amiss = a.id == b.id or (question.in_order and b.day < a.day)
        return first.match * second.match * (not is_amiss or 0.01) * (1 + (a.story == b.story)) * (1 + (a.day != b.day))

    readings = []
    for x, y in question.pairs:
        firsts = finding.matches(index, f"{question.x} {x}")
        seconds = finding.matches(index, f"{question.x} {y}", x if question.x else "")
        if not question.x:
            # The second event may leave out the subject, or have one of its own.
            seconds = sorted([*seconds, *finding.matches(index, y, x)], key=lambda candidate: -candidate.match)
        pairs = product(firsts[:_PAIRED], seconds[: 2 * _PAIRED])
        best = max(pairs, key=lambda pair: fit(*pair), default=(None, None))
        readings.append((fit(*best) if best[0] and best[1] else 0.0, (x, firsts, best[0]), (y, seconds, best[1])))
    _, first, second = max(readings, key=lambda reading: reading[0])
    return finding.choose(index.reader, *first), finding.choose(index.reader, *second)


def _between(index: Index, early: Cluster, late: Cluster) -> Answer:
    reader = index.reader
    sides = (Order(reader, early), "AFTER"), (Order(reader, late), "BEFORE")

    def lies_between(cluster: Cluster) -> bool:
        return all((placement := order.stored(cluster)) and placement.relation == side for order, side in sides)

    ranked = timelines.by_salience(reader, Subject({early.story: 1.0, late.story: 1.0}, {}))
    chosen = timelines.choose(reader, filter(lies_between, ranked), reader.window())
    return timelines.page(reader.query, chosen[::-1] if reader.query.newest_first else chosen, reader.row, "between")
