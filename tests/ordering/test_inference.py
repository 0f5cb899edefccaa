import random

import pytest

from tests.ordering.stories import edge, edges, leaning, random_story, story
from tkg.errors import UsageError
from tkg.ordering import RuleWeights, problems, resolve
from tkg.ordering.weights import VOTES
from tkg.records import Analysis, Document

CYCLE = {"e1 e2": leaning("BEFORE", 0.9), "e2 e3": leaning("BEFORE", 0.9), "e1 e3": (0.3, 0.5, 0.1, 0.1)}
VOTING = RuleWeights(votes=dict.fromkeys(VOTES, 0.3))


def voyage(pairs=CYCLE, **options):
    return story("货轮起航，遇险，获救。", "起航 遇险 获救", pairs, **options)


def test_the_weakest_edge_of_a_cycle_is_overruled_and_the_reason_says_so():
    resolved = resolve(voyage())
    assert set(edges(resolved).values()) == {"BEFORE"}
    assert resolved.proven
    assert edge(resolved, "e1 e3").reason == "“遇险” (e2) comes between them; overruled the classifier's reverse order"
    assert edge(resolved, "e1 e3").confidence == 0.3
    assert edge(resolved, "e1 e2").reason == "the classifier alone"


def test_only_a_correction_is_certain():
    assert edge(resolve(voyage({"e1 e2": leaning("BEFORE", 1.0)})), "e1 e2").confidence == 0.999


def test_none_keeps_the_classifiers_labels():
    resolved = resolve(voyage(), inference="none")
    assert edges(resolved) == {"e1 e2": "BEFORE", "e1 e3": "AFTER", "e2 e3": "BEFORE"}
    assert (resolved.inference, resolved.proven) == ("none", False)


def test_an_implied_order_is_stated():
    assert edges(resolve(voyage(CYCLE | {"e1 e3": leaning("UNKNOWN")})))["e1 e3"] == "BEFORE"


def test_an_unreal_event_has_no_edge_and_no_bounds():
    resolved = resolve(voyage(published="2024-05-06", e2={"status": "unreal"}))
    assert edges(resolved) == {"e1 e3": "AFTER"}
    assert (resolved.events[1].earliest, resolved.events[1].latest) == (None, None)


def test_mentions_of_one_event_overlap_unless_the_rule_is_dropped():
    analysis = story(
        "山火蔓延。这场大火已扑灭。", "山火 大火", {"e1 e2": leaning("BEFORE", 0.99)}, e2={"same_as": "e1"}
    )
    assert edge(resolve(analysis), "e1 e2").reason.startswith("they are the same event; overruled")
    assert edges(resolve(analysis)) == {"e1 e2": "OVERLAP"}
    assert edges(resolve(analysis, without=["coreference"])) == {"e1 e2": "BEFORE"}


def test_a_rule_counts_for_what_it_earned():
    weights = RuleWeights(cues={"connective": {"cause verb": (1.0, 0, 0, 0)}})
    unsure, sure = (
        story("暴雨导致航班延误。", "暴雨 延误", {"e1 e2": leaning("OVERLAP", share)}, weights=weights)
        for share in (0.4, 0.9)
    )
    assert edge(resolve(unsure), "e1 e2").reason == "the cause verb “导致”; overruled the classifier's OVERLAP"
    assert edges(resolve(unsure, without="connective")) == edges(resolve(sure)) == {"e1 e2": "OVERLAP"}


def test_a_reason_gives_both_dates():
    days, links = (
        {"3日": "2024-05-03", "昨天": "2024-05-05"},
        {"e1": {"linked_time": "t1"}, "e2": {"linked_time": "t2"}},
    )
    analysis = story("展会3日开幕，昨天闭幕。", "开幕 闭幕", {"e1 e2": leaning("BEFORE")}, days=days, **links)
    assert edge(resolve(analysis), "e1 e2").reason == "“3日” (2024-05-03) is before “昨天” (2024-05-05)"


def test_a_reason_is_the_same_whichever_event_comes_first_in_the_text():
    days, links = {"3日": "2024-05-03", "5日": "2024-05-05"}, {"e1": {"linked_time": "t2"}, "e2": {"linked_time": "t1"}}
    analysis = story("展会5日闭幕，3日开幕。", "闭幕 开幕", {"e1 e2": leaning("AFTER")}, days=days, **links)
    assert edge(resolve(analysis), "e1 e2").reason == "“3日” (2024-05-03) is before “5日” (2024-05-05)"


def test_stated_dates_outrank_a_sure_classifier_and_coreference():
    days = {"3日": "2024-05-03", "5日": "2024-05-05"}
    links = {"e1": {"linked_time": "t1"}, "e2": {"linked_time": "t2", "same_as": "e1"}}
    analysis = story("3日开会。5日开会。", "开会 开会", {"e1 e2": leaning("AFTER", 0.999)}, days=days, **links)
    assert edges(resolve(analysis)) == {"e1 e2": "BEFORE"}


@pytest.mark.parametrize("inference", ["full", "none", "gim", "dgim"])
def test_documents_with_no_pair_resolve(inference):
    assert resolve(Analysis(Document("empty", "天气晴好。")), inference=inference).resolved
    assert problems(resolve(story("展会开幕。", "开幕"), inference=inference)) == []


@pytest.mark.parametrize("options", [{"inference": "best"}, {"without": ["grammar"]}, {"effort": 0}])
def test_unknown_options_are_refused(options):
    with pytest.raises(UsageError, match=next(iter(options)).replace("without", "rule")):
        resolve(voyage(), **options)


@pytest.mark.parametrize(("size", "trials"), [(3, 40), (6, 30), (12, 5), (130, 1)])
def test_any_input_comes_out_consistent_and_resolving_again_changes_nothing(size, trials):
    rng = random.Random(size)
    for _ in range(trials):
        analysis = random_story(rng, size, VOTING)
        resolved = resolve(analysis)
        assert problems(resolved) == []
        assert resolve(resolved) == resolve(resolve(analysis, inference="none")) == resolved
        real = {event.id for event in resolved.events if event.status != "unreal"}
        for event in resolved.events:
            if {event.id, event.same_as} <= real and int(event.id[1:]) - int(event.same_as[1:]) <= 30:
                assert edges(resolved)[f"{event.same_as} {event.id}"] == "OVERLAP"
