"""Floors under the figures on labels/sample.jsonl, which no model or rule learnt from."""

from pathlib import Path

import pytest

from tkg.pipeline import Analyzer
from tkg.training.corpus import read_corpus
from tkg.training.held_apart import read_given
from tkg.training.scoring import score

SAMPLE = read_corpus(Path(__file__).parents[1] / "labels" / "sample.jsonl")
TIME_FLOORS = {"time_f1": 97, "time_value": 96, "time_value_local": 85, "reference_class": 93}
MODEL_FLOORS = {
    "student": {"trigger_f1": 94, "event_status": 93, "event_time": 92, "argument_f1": 84, "link_f1": 77},
    "features": {"trigger_f1": 90, "event_status": 92, "event_time": 86, "argument_f1": 72, "link_f1": 66},
}
PAIR_FLOORS = {"student": 84, "features": 79}


@pytest.mark.parametrize("model", MODEL_FLOORS)
def test_no_figure_falls_below_its_floor(model):
    analyzer = Analyzer(model)
    figures = score((analyzer.analyze(one.document), one) for one in SAMPLE)
    given = score((analyzer.resolve(analysis), one) for analysis, one in read_given(analyzer, SAMPLE))
    figures["pair_accuracy"] = given["pair_accuracy"]
    floors = TIME_FLOORS | MODEL_FLOORS[model] | {"pair_accuracy": PAIR_FLOORS[model], "consistent": 100}
    assert {name: figures[name] for name, floor in floors.items() if figures[name] < floor} == {}
