"""CP-SAT decides which pairs leave their best label, and proves that no other choice costs less.

It is called through OR-Tools' linear solver interface. The `cp_model` one imports pandas, which takes a worker longer
than solving a hundred articles.
"""

from typing import NamedTuple

import numpy as np
from ortools.linear_solver.pywraplp import Solver

from tkg.ordering.program import Program

# The programs are small and their linear relaxations nearly exact, so all but the LP and the search is turned off.
_PARAMETERS = """
    num_workers: 1 catch_sigint_signal: false linearization_level: 2 add_lp_constraints_lazily: false cut_level: 0
    cp_model_presolve: false cp_model_probing_level: 0 mip_presolve_level: 0 symmetry_level: 0
    use_sat_inprocessing: false mip_automatically_scale_variables: false
"""


class Outcome(NamedTuple):
    labels: np.ndarray | None
    """Labels that keep the cuts, if any were found."""
    proven: bool
    """Whether they are the cheapest such labels or, if there are none, whether none exist."""


def minimize(program: Program, free: np.ndarray, work: float) -> Outcome:
    """Solve the program over its `free` variables, within `work` units of CP-SAT's deterministic time."""
    rows, variables, matrix = program.restricted(free)
    terms: list[list[tuple[int, float]]] = [[] for _ in rows]
    for row, column, sign in zip(matrix.row.tolist(), matrix.column.tolist(), matrix.sign.tolist(), strict=True):
        terms[row].append((column, sign))
    if not all(terms):
        return Outcome(None, True)

    solver = Solver.CreateSolver("CP_SAT")
    solver.SetSolverSpecificParametersAsString(f"{_PARAMETERS} max_deterministic_time: {work}")
    booleans, objective = [solver.BoolVar("") for _ in variables], solver.Objective()
    for boolean, cost in zip(booleans, program.costs.ravel()[variables].tolist(), strict=True):
        objective.SetCoefficient(boolean, cost)
    # Many cuts differ only in variables that are not free.
    for entries, least in dict.fromkeys(zip(map(tuple, terms), matrix.least.tolist(), strict=True)):
        constraint, coefficients = solver.Constraint(least, solver.infinity()), dict[int, float]()
        for column, sign in entries:
            coefficients[column] = coefficients.get(column, 0) + sign
            constraint.SetCoefficient(booleans[column], coefficients[column])

    status = solver.Solve()
    if status not in (Solver.OPTIMAL, Solver.FEASIBLE):
        return Outcome(None, status == Solver.INFEASIBLE)
    chosen = np.array([boolean.solution_value() > 0.5 for boolean in booleans], bool)
    return Outcome(program.labels(variables[chosen]), status == Solver.OPTIMAL)
