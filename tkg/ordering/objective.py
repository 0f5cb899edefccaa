"""What `full` inference asks of the solver: the worth of each label, and the labels that are required."""

from collections.abc import Collection, Mapping

import numpy as np

from tkg.ordering.corrections import Demands, can_hold
from tkg.ordering.labelling import AFTER, BEFORE, NO_LABEL, OVERLAP, Pairs
from tkg.ordering.rules import COREFERENCE, chain_numbers
from tkg.records import Analysis
from tkg.times.interval import Interval

# A label is worth the chance that it is right, in thousandths; the penalties are in the same unit.
_SURE = 1000
_AGAINST_DATES = _SURE
"""Subtracted from a label that contradicts its events' dates, where a date was carried over from another clause."""
_AGAINST_CORRECTED_DATE = 20 * _SURE
"""The same where a user corrected one of the dates. The classifier judged the pair without knowing it."""


def order_by_dates(analysis: Analysis, pairs: Pairs, dates: Mapping[str, Interval]) -> np.ndarray:
    """For each pair, BEFORE or AFTER if its events have dates that lie apart, and otherwise `NO_LABEL`."""
    intervals = [dates.get(event.id) or Interval() for event in analysis.events]
    instants = [instant for interval in intervals for instant in interval]
    rank = {instant: number for number, instant in enumerate(sorted(set(instants)))}
    earliest, latest = np.array([rank[instant] for instant in instants], int).reshape(-1, 2).T
    before, after = latest[pairs.first] < earliest[pairs.second], latest[pairs.second] < earliest[pairs.first]
    return np.where(before, BEFORE, np.where(after, AFTER, NO_LABEL))


def scores(probabilities: np.ndarray, by_dates: np.ndarray, corrected: np.ndarray) -> np.ndarray:
    """By pair and label. Apart from the penalties, a labelling's total is its expected number of right pairs.

    `by_dates` is the order of the pairs' dates, and `corrected` says which pairs have a date from a user.
    """
    result = (_SURE * probabilities).astype(int)
    dated = np.flatnonzero(by_dates != NO_LABEL)
    penalty = np.where(corrected[dated], _AGAINST_CORRECTED_DATE, _AGAINST_DATES)
    result[dated, BEFORE + AFTER - by_dates[dated]] -= penalty
    result[dated, OVERLAP] -= penalty
    return result


def required_by_text(
    analysis: Analysis, pairs: Pairs, by_stated_dates: np.ndarray, without: Collection[str]
) -> np.ndarray:
    """Stated dates order their events, and the mentions of one event overlap unless such dates part them.

    These labels always fit a timeline: give each event its stated date, and any other the whole line.
    """
    if COREFERENCE in without:
        return by_stated_dates
    chains = chain_numbers(analysis.events)
    same = (chains[pairs.first] == chains[pairs.second]) & (by_stated_dates == NO_LABEL)
    return np.where(same, OVERLAP, by_stated_dates)


def with_demands(pairs: Pairs, required: np.ndarray, demands: Demands) -> np.ndarray:
    """The labels that a user demands, and as many of the `required` ones as hold with them: dates first."""
    if not demands:
        return required
    kept = dict(demands)

    def keep_what_fits(labels: list[tuple[tuple[int, int], int]]) -> None:
        if can_hold(kept | dict(labels)):
            kept.update(labels)
        elif half := len(labels) // 2:
            keep_what_fits(labels[:half])
            keep_what_fits(labels[half:])

    wanted = zip(pairs, required.tolist(), strict=True)
    others = [(pair, label) for pair, label in wanted if label != NO_LABEL and pair not in demands]
    keep_what_fits(sorted(others, key=lambda other: other[1] == OVERLAP))
    return np.array([kept.get(pair, NO_LABEL) for pair in pairs], int)
