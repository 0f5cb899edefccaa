"""CP-SAT decides which pairs leave their best label, and proves that no other choice costs less.

It is called through OR-Tools' linear solver interface. The `cp_model` one imports pandas, which takes a worker longer
than solving a hundred articles.
"""

import math
from typing import NamedTuple

import numpy as np
from ortools.linear_solver.pywraplp import Solver

from tkg.ordering.program import Matrix, Program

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
    _, variables, matrix = program.restricted(free)
    if not np.bincount(matrix.row, minlength=len(matrix.least)).all():
        return Outcome(None, True)  # Some cut can be met by no free variable.

    solver = Solver.CreateSolver("CP_SAT")
    solver.SetSolverSpecificParametersAsString(f"{_PARAMETERS} max_deterministic_time: {work}")
    booleans, objective = [solver.BoolVar("") for _ in variables], solver.Objective()
    for boolean, cost in zip(booleans, program.costs.ravel()[variables].tolist(), strict=True):
        objective.SetCoefficient(boolean, cost)
    entries = np.flatnonzero(_needed_rows(matrix)[matrix.row])
    # A cut may name a variable twice.
    cells, cell = np.unique(matrix.row[entries] * len(variables) + matrix.column[entries], return_inverse=True)
    rows, columns = (part.tolist() for part in np.divmod(cells, max(len(variables), 1)))
    least, infinity = matrix.least.tolist(), solver.infinity()
    constraints = {row: solver.Constraint(least[row], infinity) for row in dict.fromkeys(rows)}
    for row, column, coefficient in zip(rows, columns, np.bincount(cell, matrix.sign[entries]).tolist(), strict=True):
        constraints[row].SetCoefficient(booleans[column], coefficient)

    status = solver.Solve()
    if status not in (Solver.OPTIMAL, Solver.FEASIBLE):
        return Outcome(None, status == Solver.INFEASIBLE)
    chosen = np.array([boolean.solution_value() > 0.5 for boolean in booleans], bool)
    return Outcome(program.labels(variables[chosen]), status == Solver.OPTIMAL)


def _needed_rows(matrix: Matrix) -> np.ndarray:
    """Which rows to state. Over the free variables, most repeat another or follow from one with a single variable.

    Repeats are found by a hash. A collision would only drop a cut, which is found again if the answer violates it.
    """
    row, column, sign, least = matrix
    alone = (np.bincount(row) == 1) & (least == 1)
    forced = np.bincount(column, alone[row] & (sign > 0)) > 0
    lowest = np.bincount(row, np.where(forced[column], sign, np.minimum(sign, 0)))
    hashes = np.bincount(row, sign * np.sqrt(column + np.pi)) + least * math.e
    first = np.zeros(len(least), bool)
    first[np.unique(hashes, return_index=True)[1]] = True
    return first & (alone | (lowest < least))
