"""CP-SAT over the laws that have been seen broken so far.

The model is written straight into OR-Tools' proto: its `cp_model` layer imports pandas and costs more than a solve.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ortools.sat.python import cp_model_helper as sat

from tkg.ordering.labelling import Cut, Fact, Labelling, Pair, Scores


class Outcome(NamedTuple):
    labels: Labelling | None
    """Labels that keep the cuts and lose less than the limit, if any were found."""
    complete: bool
    """Whether they are the best such labels, or, with none, whether none exist."""
    work: float
    """CP-SAT's deterministic time."""


class Relaxation:
    """Only pairs that a cut names get variables; every other pair keeps its best label."""

    def __init__(self, scores: Scores, best: Labelling) -> None:
        self._scores = scores
        self._best = best
        self._model = sat.CpModelProto()
        self._facts: list[Fact] = []
        self._first_variable: dict[Pair, int] = {}

    def add(self, cuts: Iterable[Cut]) -> None:
        constraints = self._model.constraints
        for cut in cuts:
            # In the proto, ~v is the negation of variable v.
            literals = [~(self._variables(pair) + label) for pair, label in cut]
            literals[-1] = ~literals[-1]
            constraints.add().bool_or.literals.extend(literals)

    def _variables(self, pair: Pair) -> int:
        first = self._first_variable.get(pair)
        if first is None:
            first = self._first_variable[pair] = len(self._facts)
            row, model = self._scores[pair], self._model
            for label in range(4):
                self._facts.append((pair, label))
                model.variables.add().domain.extend((0, 1))
            model.constraints.add().exactly_one.literals.extend(range(first, first + 4))
            model.objective.vars.extend(range(first, first + 4))
            model.objective.coeffs.extend([max(row) - score for score in row])
        return first

    def solve(self, loss_to_beat: int | None, work: float) -> Outcome:
        """Look for labels that lose less than `loss_to_beat` against the best label of every pair."""
        self._model.objective.domain.clear()
        if loss_to_beat is not None:
            self._model.objective.domain.extend((0, loss_to_beat - 1))
        solver = sat.SolveWrapper()
        solver.set_parameters(_parameters(work))
        response = solver.solve(self._model)
        status = response.status
        labels = None
        if status in (sat.CpSolverStatus.OPTIMAL, sat.CpSolverStatus.FEASIBLE):
            labels = self._best | dict(f for f, value in zip(self._facts, response.solution, strict=True) if value)
        complete = status in (sat.CpSolverStatus.OPTIMAL, sat.CpSolverStatus.INFEASIBLE)
        return Outcome(labels, complete, response.deterministic_time)


def _parameters(work: float) -> sat.SatParameters:
    parameters = sat.SatParameters()
    parameters.num_workers = 1
    parameters.max_deterministic_time = work
    parameters.linearization_level = 2
    parameters.add_lp_constraints_lazily = False
    parameters.cut_level = 0
    parameters.use_sat_inprocessing = False
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.catch_sigint_signal = False
    return parameters
