from dataclasses import replace

from tests.ordering.stories import story
from tkg.records import Argument, Relation
from tkg.training.corpus import Labelled
from tkg.training.scoring import align, score

TEXT = "3日，客船遇险沉没，乘客获救。"
MARKED = story(
    TEXT, "遇险 沉没 获救", days={"3日": "2024-05-03"},
    e1={"time": "t1", "args": (Argument("patient", 3, 5, "客船"),)}, e2={"time": "t1"},
)  # fmt: skip
ORDER = {("e1", "e2"): "BEFORE", ("e1", "e3"): "BEFORE", ("e2", "e3"): "BEFORE"}
LABELLED = Labelled(MARKED.document, MARKED.times, MARKED.events, ORDER)


def related(analysis, relations):
    return replace(analysis, relations=tuple(Relation(a, b, label, 1.0, "") for (a, b), label in relations.items()))


def test_the_labels_themselves_score_full_marks():
    figures = score([(related(MARKED, ORDER), LABELLED)])
    assert figures.pop("reversed") == 0
    assert {name for name, value in figures.items() if value != 100} == {
        "time_value_local",
        "time_mod",
        "coreference_f1",
    }


def test_missed_and_spurious_events_count_against_the_links():
    found = story(TEXT, "遇险 沉没 乘客", days={"3日": "2024-05-03"}, e1={"time": "t1"}, e2={"type": "accident"})
    figures = score([(related(found, {("e1", "e2"): "BEFORE", ("e1", "e3"): "BEFORE"}), LABELLED)])
    wanted = {
        "trigger_f1": 66.7,
        "pair_accuracy": 33.3,
        "link_f1": 40,
        "event_type": 50,
        "event_time": 50,
        "argument_f1": 0,
    }
    assert wanted.items() <= figures.items()


def test_a_reversed_pair_can_make_a_document_inconsistent():
    figures = score([(related(MARKED, ORDER | {("e1", "e3"): "AFTER"}), LABELLED), (MARKED, LABELLED)])
    assert (figures["reversed"], figures["consistent"]) == (16.7, 50)


def test_spans_match_once_and_the_closest_first():
    wide, narrow, grazing = (Argument("place", start, end, "") for start, end in ((0, 6), (0, 4), (3, 30)))
    assert align([narrow], [wide, narrow]) == [(narrow, narrow)]
    assert align([narrow], [grazing]) == []
