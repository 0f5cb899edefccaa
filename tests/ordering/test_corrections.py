import random
import re
from dataclasses import replace

import pytest

from tests.ordering.stories import bounds, dated, edge, edges, leaning, random_story, story
from tkg.errors import ConflictError, NotFoundError
from tkg.ordering import problems, resolve
from tkg.records import LABELS, OrderCorrection

IN_TURN = {f"e{a} e{b}": leaning("BEFORE", 0.97) for a in range(1, 5) for b in range(a + 1, 5)}


def order(name, words):
    source, relation, target = words.split()
    return OrderCorrection(name, source, target, relation)


def corrected(*corrections, inference="full", **changes):
    changes = {"e1": {"linked_time": "t1"}, "e4": {"linked_time": "t2"}} | changes
    days = {"3日": "2024-05-03", "5日": "2024-05-05"}
    analysis = story("剧团3日抵达，排练，首演，5日离开。", "抵达 排练 首演 离开", IN_TURN, days=days, **changes)
    return resolve(replace(analysis, corrections=corrections), inference=inference)


@pytest.mark.parametrize("inference", ["full", "none", "gim", "dgim"])
def test_a_correction_beats_a_sure_classifier(inference):
    fixed = edge(corrected(order("c1", "e3 BEFORE e2"), inference=inference), "e2 e3")
    assert (fixed.relation, fixed.confidence) == ("AFTER", 1.0)
    assert fixed.reason == "a user's correction (c1); overruled the classifier's reverse order"


def test_a_pair_corrected_to_unknown_is_not_implied_either():
    resolved = corrected(order("c1", "e1 UNKNOWN e3"))
    assert "e1 e3" not in edges(resolved)
    assert (edges(resolved).get("e1 e2"), edges(resolved).get("e2 e3")) != ("BEFORE", "BEFORE")


def test_a_correction_parts_coreferent_mentions_and_places_an_unreal_event():
    assert edges(corrected(order("c1", "e2 BEFORE e3"), e3={"same_as": "e2"}))["e2 e3"] == "BEFORE"
    assert edges(corrected(order("c1", "e2 BEFORE e3"), e3={"status": "unreal"}))["e2 e3"] == "BEFORE"


def test_a_correction_overrules_only_the_stated_dates_that_it_contradicts():
    against_the_dates = {pair: leaning("AFTER", 0.97) for pair in IN_TURN}
    days = {"3日": "2024-05-03", "5日": "2024-05-05", "7日": "2024-05-07"}
    links = {f"e{n}": {"linked_time": f"t{n}"} for n in (1, 2, 3)}
    analysis = story("3日抵达。5日首演。7日离开。", "抵达 首演 离开", against_the_dates, days=days, **links)
    resolved = resolve(replace(analysis, corrections=(order("c1", "e1 AFTER e2"),)))
    assert edges(resolved) == {"e1 e2": "AFTER", "e1 e3": "BEFORE", "e2 e3": "BEFORE"}


def test_a_corrected_date_moves_the_event_and_leaves_other_dates_alone():
    resolved = corrected(dated("c1", "e4", "2024-04-20"))
    assert (resolved.events[3].earliest, resolved.events[3].latest) == bounds("2024-04-20")
    assert [event.time for event in resolved.events] == ["t1", None, None, None]
    assert edge(resolved, "e1 e4").reason.startswith("2024-04-20 (correction c1) is before “3日” (2024-05-03)")


def test_a_corrected_date_reaches_the_other_mentions():
    resolved = corrected(dated("c1", "e3", "2024-04-20"), e4={"linked_time": "t2", "same_as": "e3"})
    assert (resolved.events[3].earliest, resolved.events[3].latest) == bounds("2024-04-20")


@pytest.mark.parametrize(
    "clash",
    [
        [order("c1", "e1 BEFORE e2"), order("c2", "e2 OVERLAP e1")],
        [order("c1", "e1 BEFORE e2"), order("c2", "e2 BEFORE e3"), order("c3", "e1 AFTER e3")],
        [order("c1", "e1 BEFORE e2"), order("c2", "e2 BEFORE e3"), order("c3", "e1 UNKNOWN e3")],
        [dated("c1", "e1", "2024-05-09"), order("c2", "e1 BEFORE e2"), dated("c3", "e2", "2024-05-01")],
        [dated("c1", "e1", "2024-05-09"), dated("c2", "e1", "2024-05-01")],
        [order("c1", "e1 BEFORE e1")],
    ],
)
def test_a_conflict_names_just_the_corrections_at_fault(clash):
    with pytest.raises(ConflictError) as error:
        corrected(order("c0", "e3 BEFORE e4"), *clash)
    assert re.findall(r"c\d", str(error.value)) == [correction.id for correction in clash]


def test_a_correction_of_a_missing_event_is_refused():
    with pytest.raises(NotFoundError, match="e9"):
        corrected(order("c1", "e1 BEFORE e9"))


def test_events_beyond_each_others_window_can_be_ordered():
    analysis = replace(random_story(random.Random(0), 120), corrections=(order("c1", "e118 BEFORE e2"),))
    resolved = resolve(analysis)
    assert edges(resolved)["e2 e118"] == "AFTER"
    assert problems(resolved) == []


def test_whatever_is_accepted_holds():
    rng, accepted = random.Random(1), 0
    for _ in range(80):
        ids = [f"e{number}" for number in range(1, 7)]
        corrections = [OrderCorrection(f"c{n}", *rng.sample(ids, 2), rng.choice(LABELS)) for n in range(3)]
        corrections += [dated(f"d{n}", rng.choice(ids), f"2024-05-0{rng.randint(1, 9)}") for n in range(2)]
        try:
            resolved = resolve(replace(random_story(rng, 6), corrections=tuple(corrections)))
        except ConflictError:
            continue
        accepted += 1
        assert problems(resolved) == []
    assert 25 < accepted < 80
