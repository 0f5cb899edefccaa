from dataclasses import replace

import pytest

from tests.ordering.stories import bounds, story
from tkg.ordering import problems
from tkg.records import OrderCorrection, Relation


def stored(*relations, **changes):
    analysis = story("3日，他赛跑，领奖，受访，回国。", "赛跑 领奖 受访 回国", days={"3日": "2024-05-03"}, **changes)
    edges = tuple(Relation(a, b, label, 0.9, "") for a, label, b in map(str.split, relations))
    return replace(analysis, relations=edges, inference="full")


def on(day):
    return dict(zip(("earliest", "latest"), bounds(day), strict=True))


@pytest.mark.parametrize(
    ("analysis", "problem"),
    [
        (replace(stored(), inference=None), "not resolved"),
        (stored("e1 BEFORE e2", "e2 BEFORE e3", "e1 AFTER e3"), "fit on no timeline"),
        (stored("e1 BEFORE e2", "e2 OVERLAP e3", "e3 BEFORE e4", "e1 OVERLAP e4"), "fit on no timeline"),
        (stored("e1 BEFORE e2", "e2 BEFORE e3"), "e1 BEFORE e3 is implied"),
        (stored("e1 AFTER e2", "e2 OVERLAP e3", "e3 AFTER e4"), "e1 AFTER e4 is implied"),
        (stored("e1 BEFORE e2", "e1 OVERLAP e2"), "two relations"),
        (stored("e1 BEFORE e7"), "does not join two events"),
        (stored(e1={"time": "t4"}), "t4, which is missing"),
        (stored("e1 BEFORE e2", e2={"status": "unreal"}), "e2 is unreal"),
        (stored(e1={"earliest": "2024-05-09T00:00:00", "latest": "2024-05-01T00:00:00"}), "after its latest"),
        (stored("e1 BEFORE e2", e1=on("2024-05-09"), e2=on("2024-05-01")), "e2 ends by 2024-05-01"),
        (stored("e1 OVERLAP e2", e1=on("2024-05-01"), e2=on("2024-05-09")), "e1 ends by 2024-05-01"),
        (replace(stored("e1 BEFORE e2"), corrections=(OrderCorrection("c1", "e2", "e1", "BEFORE"),)), "c1 does not"),
    ],
)
def test_each_fault_is_named(analysis, problem):
    [found] = problems(analysis)
    assert problem in found


def test_overlap_need_not_be_transitive():
    assert problems(stored("e1 OVERLAP e2", "e2 OVERLAP e3", "e1 BEFORE e3")) == []
