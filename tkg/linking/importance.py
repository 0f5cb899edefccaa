"""How well each report would stand on a timeline under its cluster's date, by a model fitted to graded rows."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from tkg.linking.perceptron import load_perceptron
from tkg.linking.reports import NEWS_PROMINENCE, Report
from tkg.records import EVENT_TYPES, State
from tkg.times.interval import Interval, day_number
from tkg.zh.dictionary import plain
from tkg.zh.lines import line_features

IMPORTANCE = Path(__file__).parent.parent / "weights" / "linking" / "importance.safetensors"

_FRESH_DAYS = 2
_MOST_VOICES = 12
"""Few labelled clusters have more, so the model is not asked about more."""
_VOICES_POWER, _RETELLING_POWER = 0.3, 0.25
_UNSTATED, _BACKGROUND = 0.6, 0.15
_BACKGROUND_DAYS = 730
"""What no article told until this long afterwards is background."""
_FIRM = ("stated", "corrected")


def importances(
    told: Sequence[Report], reports: Sequence[Report], when: Interval, confidence: float, state: State
) -> list[float]:
    """For each of `told`, which are among a cluster's `reports`. `when` is the cluster's date, with both bounds.

    The model judges a row by itself. In a crowded story, it also counts how many tell it, and retell it days later.
    """
    features = importance_features(told, reports, when, confidence, state)
    worth = load_perceptron(IMPORTANCE)(features) * len({report.voice for report in reports}) ** _VOICES_POWER
    worth *= math.exp(_RETELLING_POWER * features["retelling"][0]) * (1.0 if features["stating"][0] else _UNSTATED)
    worth *= _BACKGROUND if features["first delay"][0] > math.log1p(_BACKGROUND_DAYS) else 1.0
    return worth.round(6).tolist()


def importance_features(
    told: Sequence[Report], reports: Sequence[Report], when: Interval, confidence: float, state: State
) -> dict[str, list[float]]:
    start, day = day_number(when.earliest), when.day

    def delay(report: Report) -> int:
        return day_number(report.published) - start if report.published else 0

    def voices(some: Sequence[Report]) -> float:
        return math.log1p(min(len({report.voice for report in some}), _MOST_VOICES))

    def agrees(report: Report) -> bool:
        return report.interval.day == day if day else report.interval == when

    leads = [report for report in reports if report.prominence >= NEWS_PROMINENCE]
    fresh = [report for report in leads if -1 <= delay(report) <= _FRESH_DAYS]
    dated = [report for report in reports if report.dating != "inferred"]
    agreeing = [report for report in dated if agrees(report)]
    stating = [report for report in agreeing if report.dating in _FIRM]
    shared = {
        "voices": voices(reports),
        "leads": voices(leads),
        "fresh leads": voices(fresh),
        "fresh headlines": voices([report for report in fresh if report.in_title]),
        "stating": voices(stating),
        "retelling": voices([report for report in stating if delay(report) > _FRESH_DAYS]),
        "agreeing share": (len(agreeing) + 0.5) / (len(dated) + 1),
        "dated share": len(agreeing) / len(reports),
        "planned share": sum(report.stance == "planned" for report in reports) / len(reports),
        "mentions": math.log(len(reports) / len({report.document for report in reports})),
        "first delay": math.log1p(max(min(map(delay, reports)), 0)),
        "confidence": confidence,
        "day": day is not None,
        "length of period": math.log1p(min(day_number(when.latest) - start, 400)),
        "planned": state == "planned",
    }
    rows = [
        {
            "prominence": report.prominence,
            "headline": report.in_title,
            "agrees": agrees(report),
            "contradicts": not report.interval.overlaps(when),
            "stated": report.dating in _FIRM,
            "inferred": report.dating == "inferred",
            "delay": math.log1p(min(max(delay(report), 0), 400)),
            "ahead": math.log1p(min(max(-delay(report), 0), 400)),
            "told as a plan": report.stance == "planned",
            "ongoing": report.stance == "ongoing",
            "typical": typical,
            "opens the sentence": 1 / (1 + report.line_start / 20),
            **{kind: report.type == kind for kind in EVENT_TYPES},
            **line_features(plain(report.line), plain(report.trigger)),
        }
        for report, typical in zip(told, _typicality(told), strict=True)
    ]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return columns | {name: [value] * len(rows) for name, value in shared.items()}


def _typicality(reports: Sequence[Report]) -> list[float]:
    """How much of each report's line the other voices also say."""
    if len({report.voice for report in reports}) == 1:
        return [0.0] * len(reports)
    lines = [set(map(str.__add__, line, line[1:])) for line in (plain(report.line) for report in reports)]
    said: dict[str, set[str]] = defaultdict(set)
    for report, own in zip(reports, lines, strict=True):
        said[report.voice] |= own
    voices = Counter(bigram for own in said.values() for bigram in own)
    return [(sum(map(voices.__getitem__, own)) - len(own)) / len(said) / (len(own) + 10) ** 0.5 for own in lines]
