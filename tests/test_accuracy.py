"""Floors under the figures on labels/sample.jsonl, which no model or rule learnt from."""

from pathlib import Path

import pytest

from tkg.pipeline import Analyzer
from tkg.training.corpus import read_corpus
from tkg.training.held_apart import read_given
from tkg.training.scoring import score

SAMPLE = read_corpus(Path(__file__).parents[1] / "labels" / "sample.jsonl")
TIME_FLOORS = {"time_f1": 95, "time_value": 93, "time_value_local": 80, "reference_class": 90}
MODEL_FLOORS = {
    "student": {"trigger_f1": 85, "event_status": 88, "event_time": 85, "argument_f1": 70, "link_f1": 60},
    "features": {"trigger_f1": 70, "event_status": 80, "event_time": 70, "argument_f1": 50, "link_f1": 40},
}
PAIR_FLOORS = {"student": 75, "features": 60}


@pytest.mark.parametrize("model", MODEL_FLOORS)
def test_no_figure_falls_below_its_floor(model):
    analyzer = Analyzer(model)
    figures = score((analyzer.analyze(one.document), one) for one in SAMPLE)
    given = score((analyzer.resolve(analysis), one) for analysis, one in read_given(analyzer, SAMPLE))
    figures["pair_accuracy"] = given["pair_accuracy"]
    floors = TIME_FLOORS | MODEL_FLOORS[model] | {"pair_accuracy": PAIR_FLOORS[model], "consistent": 100}
    assert {name: figures[name] for name, floor in floors.items() if figures[name] < floor} == {}
