"""The order of a story's clusters where their dates leave it open: articles vote, and CP-SAT settles conflicts."""

from collections.abc import Iterable, Mapping, Sequence
from sys import intern
from typing import NamedTuple

import numpy as np

from tkg.graph.packing import pack, unpack
from tkg.linking import messages
from tkg.pairs import Relations
from tkg.records import LABELS, Analysis
from tkg.times.interval import Interval

_AFTER, _OVERLAP = LABELS.index("AFTER"), LABELS.index("OVERLAP")
_CORRECTION_VOTES = 1000.0
_LEAST_CONFIDENCE = 0.3
_SUREST_VOTE = 0.9
_SOLVER_PARAMETERS = """
    num_workers: 1 catch_sigint_signal: false linearization_level: 0 mip_presolve_level: 0 max_deterministic_time: 0.05
"""
"""The budget is in deterministic seconds, so the answer is the same on any machine. Presolve would log to stderr."""


class Order(NamedTuple):
    """One article's edges: `ids[earlier[i]]` is before `ids[later[i]]`, or overlaps it."""

    ids: tuple[str, ...]
    earlier: np.ndarray
    later: np.ndarray
    overlaps: np.ndarray
    confidence: np.ndarray
    """In hundredths, so that votes add up the same in any order. Only a corrected edge has 100."""


class Precedence(NamedTuple):
    edges: dict[tuple[int, int], tuple[float, str]]
    """The confidence and the reason of each open pair that is ordered, by position. It is closed under transitivity."""
    predecessors: list[int]
    """How many clusters lie before each one, by edges or by dates."""


def pack_order(analysis: Analysis) -> str:
    """The edges as short text. Most pairs have one, so the steps between their cells of a table are nearly all 1."""
    relations = Relations.of(analysis.relations, [event.id for event in analysis.events])
    cells = relations.first.astype(int) * len(relations.ids) + relations.second
    confidence = (100 * relations.confidence).round().clip(max=100 if analysis.corrections else 99).astype(int)
    return pack([relations.ids, np.diff(cells, prepend=0).tolist(), relations.labels.tolist(), confidence.tolist()])


def unpack_order(packed: str) -> Order:
    ids, *columns = unpack(packed)
    steps, labels, confidence = np.array(columns, int)
    first, second = (end.astype(np.min_scalar_type(len(ids))) for end in np.divmod(steps.cumsum(), len(ids) or 1))
    earlier, later = np.where(labels == _AFTER, [second, first], [first, second])
    return Order(tuple(map(intern, ids)), earlier, later, labels == _OVERLAP, confidence.astype(np.int8))


def precedence(intervals: Sequence[Interval], articles: Iterable[tuple[Order, Mapping[str, int]]]) -> Precedence:
    """Order clusters with these dates. Each article comes with the position of the cluster of each of its events."""
    size = len(intervals)
    starts, ends = (np.array(column) for column in zip(*intervals, strict=True))
    dated = ends[:, None] < starts[None, :]
    before, overlap, voters = _votes(size, articles)
    against = before.T + overlap + overlap.T
    wins = (before > against) & ~dated & ~dated.T
    margin = np.where(wins, before - against, 0.0)
    mean = np.minimum(before / np.maximum(voters, 1), _SUREST_VOTE)
    confidence = np.where(wins, mean * before / np.maximum(before + against, 1e-9), 0.0)
    confidence[(before >= _CORRECTION_VOTES) & wins] = 1.0
    confidence[confidence < _LEAST_CONFIDENCE] = 0.0

    closed = _closure(np.maximum(confidence, dated))
    if closed.diagonal().any():
        confidence *= _acyclic(margin * (confidence > 0), dated)
        closed = _closure(np.maximum(confidence, dated))
    edges = {}
    for a, b in np.argwhere((closed > 0) & ~dated).tolist():
        if not confidence[a, b]:
            reason = messages.FOLLOWS
        elif before[a, b] >= _CORRECTION_VOTES:
            reason = messages.ORDER_CORRECTED
        else:
            reason = messages.ORDERED_BY_ONE if voters[a, b] == 1 else messages.ORDERED_BY.format(count=voters[a, b])
        # Confidences are coarse, so that few edges are written again when a story grows.
        edges[a, b] = round(max(float(confidence[a, b] or closed[a, b]), 0.1), 1), reason
    return Precedence(edges, (closed > 0).sum(0).tolist())


def _votes(size: int, articles: Iterable[tuple[Order, Mapping[str, int]]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The summed confidence for BEFORE and for OVERLAP, and the articles for BEFORE. Each gives its surest edge."""
    totals, voters = np.zeros((2, size, size), int), np.zeros((size, size), int)
    for order, clusters in articles:
        places = np.array([clusters.get(event, -1) for event in order.ids], int)
        a, b = places[order.earlier], places[order.later]
        kept = (a >= 0) & (b >= 0) & (a != b)
        own = np.zeros_like(totals)
        np.maximum.at(own, (order.overlaps[kept].astype(int), a[kept], b[kept]), order.confidence[kept])
        totals += np.where(own >= 100, int(100 * _CORRECTION_VOTES), own)
        voters += own[0] > 0
    return totals[0] / 100, totals[1] / 100, voters


def _closure(confidence: np.ndarray) -> np.ndarray:
    """The highest product of confidences along any path between each two clusters (Floyd-Warshall)."""
    closed = confidence.copy()
    for via in range(len(closed)):
        np.maximum(closed, closed[:, via, None] * closed[via], out=closed)
    return closed


def _acyclic(margin: np.ndarray, dated: np.ndarray) -> np.ndarray:
    """The edges to keep: those with the most votes that fit one timeline with the dates."""
    import networkx
    from ortools.linear_solver.pywraplp import Solver

    kept = margin > 0
    graph = networkx.DiGraph(np.argwhere(kept | dated).tolist())
    for cycle in (sorted(nodes) for nodes in networkx.strongly_connected_components(graph) if len(nodes) > 1):
        solver = Solver.CreateSolver("CP_SAT")
        solver.SetSolverSpecificParametersAsString(_SOLVER_PARAMETERS)
        rank = {node: solver.IntVar(0, len(cycle) - 1, "") for node in cycle}
        pairs = sorted(graph.subgraph(cycle).edges)
        holds = {pair: solver.BoolVar("") for pair in pairs if not dated[pair]}
        for a, b in pairs:
            solver.Add(rank[b] - rank[a] >= 1 - len(cycle) * (1 - holds.get((a, b), 1)))
        solver.Maximize(solver.Sum([round(1000 * margin[pair]) * holding for pair, holding in holds.items()]))
        solved = solver.Solve() in (Solver.OPTIMAL, Solver.FEASIBLE)
        for pair, holding in holds.items():
            kept[pair] = solved and holding.solution_value() > 0.5
    return kept
