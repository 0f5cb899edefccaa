import random
from itertools import permutations

import networkx
import numpy as np

from tkg.linking.precedence import Order, precedence
from tkg.times.interval import Interval

DAY = Interval.covering("2024-06-02")


def article(*edges):
    """Each edge is an earlier cluster, a later one and a confidence."""
    earlier, later, confidence = np.array(edges).T
    order = Order(
        tuple("01234567"), earlier.astype(int), later.astype(int), np.zeros(len(edges), bool), confidence * 100
    )
    return order, {name: int(name) for name in order.ids}


def test_the_majority_wins_and_edges_are_closed_under_transitivity():
    votes = [article((0, 1, 0.9)), article((0, 1, 0.8), (1, 2, 0.9)), article((1, 0, 0.7))]
    order = precedence([DAY] * 3, votes)
    assert set(order.edges) == {(0, 1), (1, 2), (0, 2)}
    assert order.edges[0, 1][1] == "2 articles give this order"


def test_a_cycle_loses_its_weakest_edge_and_a_correction_none():
    cycle = [article((0, 1, 0.9)), article((1, 2, 0.8)), article((2, 0, 0.5))]
    assert set(precedence([DAY] * 3, cycle).edges) == {(0, 1), (1, 2), (0, 2)}
    assert precedence([DAY] * 3, [*cycle, article((2, 0, 1.0))]).edges[2, 0] == (1.0, "a user corrected the order")


def test_any_votes_give_edges_that_fit_one_timeline_with_the_dates():
    rng = random.Random(7)
    for _ in range(15):
        spans = [sorted(rng.choices(range(1, 5), k=2)) for _ in range(6)]
        dates = [Interval(f"2024-06-0{first}T00:00:00", f"2024-06-0{last}T23:59:59") for first, last in spans]
        edges = precedence(
            dates, [article((*rng.sample(range(6), 2), rng.uniform(0.4, 0.99))) for _ in range(12)]
        ).edges
        dated = {(a, b) for a, b in permutations(range(6), 2) if dates[a].is_before(dates[b])}
        assert dated.isdisjoint(edges)
        assert networkx.is_directed_acyclic_graph(networkx.DiGraph([*dated, *edges]))
