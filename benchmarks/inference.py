"""The share of articles whose order is proven best, and the time that it takes beside the paper's plain ILP.

usage: python benchmarks/inference.py NEWS [--documents 200] [--step 1] [--ilp 20] [--effort 1] [--model MODEL]
"""

import argparse
import json
import time
from collections.abc import Sequence
from itertools import combinations, islice, permutations

import numpy as np
from scipy import optimize, sparse

from tkg import window
from tkg.ordering import resolve
from tkg.ordering.baselines import log_odds
from tkg.ordering.labelling import BEFORE, MIRRORED, OVERLAP
from tkg.pipeline import Analyzer
from tkg.records import Analysis, Document
from tkg.sources import read

ILP_SECONDS = 10
"""The ILP is stopped here, which can only flatter it."""


def timed(analyses: Sequence[Analysis], effort: int) -> tuple[float, list[Analysis]]:
    """The CPU seconds of the whole of `resolve`, with rules, dates and reasons; and its results."""
    started = time.process_time()
    resolved = [resolve(analysis, effort=effort) for analysis in analyses]
    return time.process_time() - started, resolved


def plain_ilp(analysis: Analysis) -> float:
    """Solve the paper's equations 4 to 8 with HiGHS, and return the CPU seconds inside that solver.

    Reflexivity is built in, by having variables for only one direction of a pair.
    """
    size, pairs = len(analysis.events), len(analysis.candidates)
    if not pairs:
        return 0.0
    variable = np.zeros((size, size, 4), int)
    for number, (a, b) in enumerate(combinations(range(size), 2)):
        variable[a, b] = 4 * number + np.arange(4)
        variable[b, a] = variable[a, b, MIRRORED]
    a, x, b = np.array(list(permutations(range(size), 3)), int).reshape(-1, 3).T
    triples = np.stack([variable[a, x], variable[x, b], variable[a, b]], axis=1)
    rows = np.concatenate([triples[:, :, BEFORE], triples[a < b, :, OVERLAP]])
    transitive = sparse.csr_array(
        (np.tile([1.0, 1.0, -1.0], len(rows)), rows.ravel(), 3 * np.arange(len(rows) + 1)), (len(rows), 4 * pairs)
    )
    one_label = sparse.kron(sparse.eye_array(pairs), np.ones((1, 4)))
    costs = -log_odds(analysis.candidates.probabilities).ravel()
    started = time.process_time()
    optimize.milp(
        costs,
        integrality=1,
        bounds=(0, 1),
        constraints=[optimize.LinearConstraint(one_label, 1, 1), optimize.LinearConstraint(transitive, ub=1)],
        options={"time_limit": ILP_SECONDS},
    )
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("news")
    parser.add_argument("--documents", type=int, default=200)
    parser.add_argument("--step", type=int, default=1, help="take every Nth document")
    parser.add_argument("--ilp", type=int, default=20, help="how many of them the plain ILP solves too")
    parser.add_argument("--effort", type=int, default=1)
    parser.add_argument("--model")
    options = parser.parse_args()
    documents = (item for item in read([options.news]) if isinstance(item, Document))
    analyses = list(
        map(Analyzer(options.model).read, islice(documents, 0, options.documents * options.step, options.step))
    )
    if not analyses:
        parser.error(f"{options.news} holds no document that can be read")
    timed(analyses[:10], options.effort)  # Loads OR-Tools, so that no figure includes an import.
    seconds, resolved = timed(analyses, options.effort)
    figures = {
        "documents": len(analyses),
        "events_a_document": round(sum(len(analysis.events) for analysis in analyses) / len(analyses), 1),
        "tkg_ms_a_document": round(1000 * seconds / len(analyses), 2),
        "percent_proven": round(100 * sum(analysis.proven for analysis in resolved) / len(analyses), 1),
    }
    # The plain ILP is defined only where every pair has a candidate.
    if sample := [analysis for analysis in analyses if len(analysis.events) <= window.ALL_PAIRS_UP_TO][: options.ilp]:
        figures["times_faster_than_ilp"] = round(sum(map(plain_ilp, sample)) / timed(sample, options.effort)[0], 1)
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
