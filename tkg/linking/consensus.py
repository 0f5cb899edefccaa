"""What a cluster's reports say together: its date, its state, its best report, and where they disagree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tkg.linking import messages
from tkg.linking.importance import importances
from tkg.linking.reports import NEWS_PROMINENCE, Report
from tkg.records import EventType, State
from tkg.times.interval import MAX_TIME, MIN_TIME, Interval
from tkg.zh.dictionary import plain
from tkg.zh.lines import timeless
from tkg.zh.stances import toll

_DATE_VOTES = {"corrected": 0.0, "stated": 3.0, "carried": 1.0, "inferred": 0.6}
_FIRST_REPORT_VOTE = 0.9
_CONFIDENCE = {"stated": 0.9, "carried": 0.7, "inferred": 0.5}
_DENIAL_VOICES = 3
"""One denial outweighs this many voices that came before it."""
_DISPUTING_SHARE = 0.1
"""Another day is worth naming if this many state it, for each voice that gives the cluster's."""
_MOST_COMPARED = 40
_UNDATED_IMPORTANCE = 0.01
_OUTDATED_TOLL = 0.1
_STATED_EVIDENCE, _FULL_SENTENCE = 1.5, 100
"""The sentence behind a row is better if it states the date, and the more it says, up to this many characters."""
_MOST_TOLLS = 6
_QUOTED = 60


class Consensus(NamedTuple):
    summary: str
    type: EventType
    state: State
    earliest: str | None
    latest: str | None
    report: Report
    """The report that tells it best."""
    reason: str
    confidence: float
    """`reason` and `confidence` are those of the date."""
    disagreement: str | None
    articles: int
    voices: int
    importance: float
    """From 0 to 1: the learned chance that an editor would print it, raised by the voices that tell it."""


class _Date(NamedTuple):
    interval: Interval
    reason: str
    confidence: float
    note: str | None = None


def consensus(reports: Sequence[Report]) -> Consensus:
    """The order of `reports` does not matter. Leave out those published later to get what was believed at a time."""
    reports = sorted(reports, key=lambda report: (report.published or "", report.is_update, report.id))
    mentions = [report for report in reports if not report.is_update] or reports
    state, evidence = _state(reports)
    date = _date(reports, state)
    kind = Counter(report.type for report in mentions).most_common(1)[0][0] if len(mentions) > 1 else mentions[0].type
    tolls = _tolls(mentions, kind)
    counts = list(dict.fromkeys(reversed(tolls.values())))[:_MOST_TOLLS][::-1]
    outdated = {id for id, count in tolls.items() if count != counts[-1]}
    best, line, worth = _best_reports(mentions, date, state, outdated)
    if state == "planned" and not line.interval.overlaps(date.interval):
        line = next((report for report in reversed(reports) if report.stance == "postponed"), line)
    differing = messages.TOLLS.format(numbers=", ".join(map(str, counts))) if len(counts) > 1 else None
    notes = [note for note in (evidence, date.note, differing) if note]
    return Consensus(
        *(timeless(line.line), kind, state, *date.interval.bounds, best, date.reason, date.confidence),
        "; ".join(notes) or None,
        len({report.document for report in mentions}),
        len({report.voice for report in mentions}),
        round(worth / (1 + worth), 5),
    )


def _state(reports: Sequence[Report]) -> tuple[State, str | None]:
    """The latest word decides, and comes with its evidence. A plan is only open until a report tells it as done."""
    changes = [report for report in reports if report.stance in ("postponed", "cancelled", "denied")]
    change = changes[-1] if changes else None
    done = [report for report in reports if report.stance in ("happened", "ongoing")]
    plans = {report.voice for report in reports if report.stance == "planned"}
    evidence = None
    if change:
        template = {"postponed": messages.POSTPONED, "cancelled": messages.CANCELLED, "denied": messages.DENIED}
        start = max(min(change.line_start, len(change.sentence) - _QUOTED), 0)
        evidence = template[change.stance].format(words=change.sentence[start : start + _QUOTED].strip())
        before = {report.voice for report in done if (report.published or "") <= (change.published or "")}
        since = [report for report in done if report.voice not in before and report.document != change.document]
        if not since and len(before) <= _DENIAL_VOICES * len({report.voice for report in changes}):
            if change.stance == "denied":
                return "denied", evidence
            return "cancelled" if change.stance == "cancelled" else "planned", evidence
        # That it took place after all outdates a cancellation, while a denial stays in dispute.
        evidence = None if change.stance == "cancelled" else evidence
    if not done or _still_to_come(reports, done, len(plans)):
        return "planned", evidence
    going_on = sum(report.stance == "ongoing" for report in done)
    return "ongoing" if done[-1].stance == "ongoing" and 2 * going_on > len(done) else "happened", evidence


def _still_to_come(reports: Sequence[Report], done: Sequence[Report], planning_voices: int) -> bool:
    """Whether those who tell it as done are few, and wrote before the day on which it is planned."""
    days = [r.earliest[:10] for r in reports if r.stance == "planned" and r.dating != "inferred" and r.earliest]
    return bool(days) and (done[-1].published or "~") < days[-1] and len({r.voice for r in done}) <= planning_voices


def _date(reports: Sequence[Report], state: State) -> _Date:
    if corrected := [report.interval for report in reports if report.dating == "corrected"]:
        return _Date(min(corrected, key=lambda interval: interval.latest), messages.DATE_CORRECTED, 1.0)
    plans = [r for r in reports if r.stance in ("planned", "postponed") and r.dating != "inferred" and r.earliest]
    if state in ("planned", "cancelled"):
        moves = [report for report in reports if report.stance == "postponed"]
        since = [r for r in plans if not moves or (r.published or "") >= (moves[-1].published or "")]
        if moves and not since:
            date = _Date(Interval(Interval.covering(moves[-1].published or "").earliest), messages.UNDATED, 0.0)
            date = date if moves[-1].published else date._replace(interval=Interval())
        else:
            newest = since[-1] if since else None
            date = _vote([r for r in since if newest and r.interval.overlaps(newest.interval)] or reports)
    else:
        date = _vote(reports)
    moved = [plan for plan in plans if plan.dating == "stated" and not plan.interval.overlaps(date.interval)]
    return date._replace(note=messages.EARLIER_PLAN.format(date=_shown(moved[0].interval))) if moved else date


def _vote(reports: Sequence[Report]) -> _Date:
    """Each voice votes once for its best-founded date. A wider date supports those within it and opposes the rest."""
    claims: dict[str, tuple[float, Interval, Report]] = {}
    for report in reports:
        interval = report.interval
        if interval.earliest != MIN_TIME and interval.latest != MAX_TIME:
            weight = _DATE_VOTES[report.dating] * (0.5 + report.prominence) * (1.0 if interval.day else 0.5)
            weight *= 0.4 if report.stance == "planned" else 1.0
            if weight > claims.get(report.voice, (0.0,))[0]:
                claims[report.voice] = weight, Interval.covering(interval.day) if interval.day else interval, report
    votes: dict[Interval, float] = defaultdict(float)
    for weight, interval, _ in claims.values():
        votes[interval] += weight
    told = [report for report in reports if report.stance in ("happened", "ongoing") and report.published]
    news = next((r for r in told if r.prominence >= NEWS_PROMINENCE and r.dating == "inferred"), None)
    if news and news.published and news.published[:10] == (told[0].published or "")[:10]:
        first_day = Interval.covering(news.published[:10])
        if news.interval.overlaps(first_day):
            votes[first_day] += _FIRST_REPORT_VOTE
    if not votes:
        return _open_date(reports)
    told_on = Counter({report.voice: (report.published or "")[:10] for report in reversed(told)}.values())
    awaited_on = Counter({r.voice: (r.published or "")[:10] for r in reports if r.stance == "planned"}.values())

    def score(date: Interval) -> float:
        total: float = -sum(count for day, count in told_on.items() if day < date.earliest[:10])
        total -= sum(count for day, count in awaited_on.items() if day > date.latest[:10])
        for other, weight in votes.items():
            if other == date:
                total += weight
            elif not other.day:
                total += weight if other.contains(date) else 0.0 if other.overlaps(date) else -weight
        return total

    chosen = max(sorted(votes), key=score) if len(votes) > 1 else next(iter(votes))
    support = [report for _, interval, report in claims.values() if interval == chosen]
    dating = max((report.dating for report in support), key=_DATE_VOTES.__getitem__, default=None)
    if dating is None:
        return _Date(chosen, messages.DATE_FIRST_REPORTED, 0.5)
    firm = [report for report in support if report.dating == dating]
    reason = {"carried": messages.DATE_CARRIED, "inferred": messages.DATE_INFERRED}.get(dating) or (
        messages.DATE_STATED_BY.format(count=len(firm)) if len(firm) > 1 else messages.DATE_STATED_BY_ONE
    )
    against = sum(weight for interval, weight in votes.items() if not interval.overlaps(chosen))
    sure = (1 - (1 - _CONFIDENCE[dating]) / len(firm)) * votes[chosen] / (votes[chosen] + against)
    others = Counter(i for _, i, r in claims.values() if r.dating == "stated" and not i.overlaps(chosen) and r in told)
    disputed = _DISPUTING_SHARE * len(firm) <= max(others.values(), default=0)
    note = messages.OTHER_DAY.format(date=_shown(others.most_common(1)[0][0])) if others and disputed else None
    return _Date(_sharpest([report.interval for report in firm]), reason, round(sure, 2), note)


def _sharpest(intervals: list[Interval]) -> Interval:
    """Of dates on one day, the one that most of the others agree with."""
    counts = Counter(intervals)
    return max(sorted(counts), key=lambda date: sum(count for other, count in counts.items() if other.contains(date)))


def _open_date(reports: Sequence[Report]) -> _Date:
    """No report bounds it on both sides, so it keeps the tightest of the bounds that agree."""
    common = Interval()
    for report in reports:
        common = common.intersection(report.interval) or common
    return _Date(common, messages.UNDATED, 0.0)


def _shown(date: Interval) -> str:
    return date.day or f"{date.earliest[:10]} ~ {date.latest[:10]}"


def most_prominent(reports: Sequence[Report]) -> list[Report]:
    """The reports that may stand for a cluster."""
    return sorted(reports, key=lambda report: -report.prominence - 0.3 * (report.dating == "stated"))[:_MOST_COMPARED]


def _best_reports(
    reports: Sequence[Report], date: _Date, state: State, outdated: set[str]
) -> tuple[Report, Report, float]:
    """The report whose sentence tells it best, the one whose line does, and the cluster's importance."""
    told = most_prominent(reports)
    if None in date.interval.bounds:
        merits = [_UNDATED_IMPORTANCE * report.prominence for report in told]
    else:
        merits = importances(told, reports, date.interval, date.confidence, state)
    current = [merit * (_OUTDATED_TOLL if r.id in outdated else 1) for merit, r in zip(merits, told, strict=True)]

    def as_evidence(at: int) -> tuple[bool, bool, float]:
        report = told[at]
        factor = min(len(report.sentence), _FULL_SENTENCE) * (_STATED_EVIDENCE if report.dating == "stated" else 1)
        return report.dating == "corrected", report.interval.overlaps(date.interval), current[at] * factor

    return told[max(range(len(told)), key=as_evidence)], told[current.index(max(current))], max(merits)


def _tolls(reports: Sequence[Report], kind: EventType) -> dict[str, int]:
    """The dead, or for an injury the injured, that each report counts, in the order of publication."""
    if len(reports) == 1 or kind not in ("disaster", "accident", "attack", "die", "injure"):
        return {}
    return {r.id: count for r in reports if (count := toll(plain(r.line), injured=kind == "injure"))}
