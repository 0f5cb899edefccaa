import pickle
from dataclasses import replace

import numpy as np
import pytest

from tkg import window
from tkg.pairs import Candidates, window_pairs
from tkg.records import Analysis, Candidate, Document, Event, Relation

EVENTS = tuple(Event(f"e{n}", n, n + 1, "开", "other", "past") for n in (1, 2, 3))
CANDIDATES = (
    Candidate("e1", "e2", 0.7, 0.1, 0.1, 0.1),
    Candidate("e1", "e3", 0.1234, 0.8766, 0.0, 0.0),
    Candidate("e2", "e3", 0.25, 0.25, 0.25, 0.25),
)
RELATIONS = (Relation("e2", "e3", "OVERLAP", 0.25, "one"), Relation("e1", "e3", "AFTER", 0.877, "another"))
ANALYSIS = Analysis(Document("d", "再开开开"), events=EVENTS, candidates=CANDIDATES, relations=RELATIONS)


@pytest.mark.parametrize(("pairs", "records"), [(ANALYSIS.candidates, CANDIDATES), (ANALYSIS.relations, RELATIONS)])
def test_arrays_behave_as_the_tuple_of_records(pairs, records):
    assert pairs == records == tuple(pairs)
    assert pairs != records[1:]
    assert (len(pairs), pairs[0], pairs[-1], pairs[1:]) == (len(records), records[0], records[-1], records[1:])
    assert records[1] in pairs
    assert (hash(pairs), pairs + records) == (hash(records), records * 2)
    with pytest.raises(IndexError):
        pairs[len(records)]
    with pytest.raises(ValueError, match="read-only"):
        pairs.first[0] = 1


def test_an_analysis_survives_pickling_and_single_precision():
    assert pickle.loads(pickle.dumps(ANALYSIS)) == ANALYSIS
    held = ANALYSIS.candidates
    assert Candidates(held.ids, held.first, held.second, held.probabilities.astype(np.float32)) == CANDIDATES


def test_the_arrays_hold_positions_in_the_events():
    assert (ANALYSIS.relations.first.tolist(), ANALYSIS.relations.second.tolist()) == ([1, 0], [2, 2])
    longer = replace(ANALYSIS, events=(replace(EVENTS[0], id="e9", start=0), *EVENTS))
    assert longer.relations == RELATIONS
    assert (longer.relations.first.tolist(), longer.relations.second.tolist()) == ([2, 1], [3, 3])


def test_pairs_follow_added_and_removed_events():
    assert ANALYSIS.relations.among(["e1", "e3"]) == RELATIONS[1:]
    kept, *added = ANALYSIS.candidates.completed(["e1", "e3", "e4"])
    assert kept == CANDIDATES[1]
    assert [(c.source, c.target, c.unknown) for c in added] == [("e1", "e4", 0.4), ("e3", "e4", 0.4)]


@pytest.mark.parametrize("events", [0, 1, 5, window.ALL_PAIRS_UP_TO, window.ALL_PAIRS_UP_TO + 1])
def test_the_window_holds_each_pair_within_reach_once(events):
    within = [(a, b) for a in range(events) for b in range(a + 1, events) if b - a <= window.reach(events)]
    assert list(zip(*window_pairs(events), strict=True)) == within
