"""Time tkg's inference against the paper's plain ILP, on the same candidates of the same documents.

usage: python benchmarks/inference.py NEWS [--documents 200] [--effort 1] [--model MODEL]
"""

import argparse
import json
import time
from collections.abc import Sequence
from itertools import combinations, islice, permutations
from typing import NamedTuple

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


class Comparison(NamedTuple):
    seconds: float
    """CPU time of the whole of `resolve`, with dates and reasons."""
    ilp_seconds: float
    """CPU time inside the MIP solver; building its model is not counted."""
    proven: float
    """The share of documents whose order tkg proved optimal."""


def compare(analyses: Sequence[Analysis], effort: int = 1) -> Comparison:
    """Documents too long to have every pair are left out: the plain ILP is not defined on them."""
    import tkg.ordering.cpsat  # noqa: F401  Neither side pays for its imports.

    analyses = [analysis for analysis in analyses if len(analysis.events) <= window.ALL_PAIRS_UP_TO]
    started = time.process_time()
    proven = sum(resolve(analysis, effort=effort).proven for analysis in analyses)
    seconds = time.process_time() - started
    return Comparison(seconds, sum(map(plain_ilp, analyses)), proven / max(len(analyses), 1))


def plain_ilp(analysis: Analysis) -> float:
    """Solve the paper's equations 4 to 8 with HiGHS, and return the seconds taken.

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
    parser.add_argument("--effort", type=int, default=1)
    parser.add_argument("--model")
    options = parser.parse_args()
    documents = (item for item in read([options.news]) if isinstance(item, Document))
    analyses = list(map(Analyzer(options.model).read, islice(documents, options.documents)))
    if not analyses:
        parser.error(f"{options.news} holds no document that can be read")
    result = compare(analyses, options.effort)
    figures = {
        "documents": len(analyses),
        "events_a_document": round(sum(len(analysis.events) for analysis in analyses) / len(analyses), 1),
        "tkg_ms_a_document": round(1000 * result.seconds / len(analyses), 2),
        "ilp_ms_a_document": round(1000 * result.ilp_seconds / len(analyses), 2),
        "times_faster": round(result.ilp_seconds / result.seconds, 1),
        "percent_proven": round(100 * result.proven, 1),
    }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
