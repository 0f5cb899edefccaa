"""Which mentions name one happening: the chance for each pair, and the coreference chains of one article."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tkg.linking.features import MentionFeatures, pair_features
from tkg.linking.mentions import Mention
from tkg.linking.perceptron import load_perceptron
from tkg.linking.reports import Report
from tkg.linking.term_weights import WEIGHTS
from tkg.times.interval import Interval

COREFERENCE = WEIGHTS / "coreference.safetensors"
SAME_THRESHOLD = 0.5

_PLANNED_SHARE = 0.3


def pair_chances(
    new: MentionFeatures, others: Sequence[MentionFeatures], similarities: Sequence[float]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pairs that `pair_features` gives, each with the chance that it names one happening. Other pairs have none."""
    i, j, features = pair_features(new, others, similarities)
    chances = load_perceptron(COREFERENCE)(features).round(4)
    # These mark two happenings however alike the words are, and too few labels show them for the model to learn it.
    chances[features["other place"]] = 0.0
    chances[features["other ordinals"] & (features["same day"] == 0)] = 0.0
    return i, j, chances


def with_chains(mentions: Sequence[Mention], compared: Sequence[int], features: MentionFeatures) -> list[Mention]:
    """Each mention joins the earlier chain that fits it best on average, unless the two state dates that do not meet.

    The event model's own chains are one feature among the others. They decide only for mentions that are not compared.
    """
    chances = np.zeros((len(compared), len(compared)))
    if compared:
        i, j, scored = pair_chances(features, [features], [1.0])
        chances[i, j] = scored
    rows = {at: row for row, at in enumerate(compared)}
    totals, sizes = np.zeros((len(mentions), len(compared))), np.zeros(len(mentions))
    firsts: list[int] = []
    by_model: dict[str, int] = {}
    stated: dict[int, Interval] = {}
    for at, mention in enumerate(mentions):
        first = by_model.get(mention.chain, at)
        if at in rows:
            means = totals[:, rows[at]] / sizes.clip(1)
            first = int(means.argmax()) if means.max() >= SAME_THRESHOLD else at
        if at and _is_its_ceremony(mentions[at - 1], mention):
            first = firsts[-1]
        own = mention.report.interval if mention.report.dating == "stated" else Interval()
        common = stated.get(first, own).intersection(own)
        first = first if common else at
        stated[first] = common or own
        firsts.append(first)
        by_model.setdefault(mention.chain, first)
        if at in rows:
            totals[first] += chances[rows[at]]
            sizes[first] += 1
    chains: dict[int, list[Report]] = defaultdict(list)
    for mention, first in zip(mentions, firsts, strict=True):
        chains[first].append(mention.report)
    plans = {first: _plan(reports) for first, reports in chains.items()}
    return [
        mention._replace(report=_in_step(mention.report, stated[first], plans[first]), chain=chains[first][0].id)
        for mention, first in zip(mentions, firsts, strict=True)
    ]


def _is_its_ceremony(last: Mention, mention: Mention) -> bool:
    """Whether two triggers make one noun, as 开工 and 典礼 do."""
    abuts = not mention.report.in_title and last.offset + len(last.report.trigger) == mention.offset
    return abuts and mention.report.type == "hold" and last.report.type != "say"


def _plan(chain: Sequence[Report]) -> Report | None:
    """The mention that tells a chain as still to come, if the article does: few of its other mentions repeat the 将."""
    plans = [report for report in chain if report.stance == "planned"]
    is_done = any(report.stance == "happened" and report.dating in ("stated", "corrected") for report in chain)
    if is_done or sum(plan.prominence for plan in plans) <= _PLANNED_SHARE * sum(one.prominence for one in chain):
        return None
    return max(plans, key=lambda report: report.prominence)


def _in_step(report: Report, stated: Interval, plan: Report | None) -> Report:
    """A report without a date of its own, with the tense and the date of its chain."""
    if report.dating in ("stated", "corrected"):
        return report
    if plan and report.stance in ("happened", "ongoing"):
        report = report._replace(stance="planned", earliest=plan.earliest, latest=plan.latest, dating="inferred")
    if stated == Interval():
        return report
    earliest, latest = stated.bounds
    return report._replace(earliest=earliest, latest=latest, dating="carried")
