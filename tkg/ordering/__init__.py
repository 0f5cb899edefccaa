"""The order of a document's events: the rules' evidence, the solver, dates, and the consistency check."""

from tkg.ordering.check import fits_timeline, problems
from tkg.ordering.evidence import attach_evidence, with_events
from tkg.ordering.inference import resolve
from tkg.ordering.rules import RULES
from tkg.ordering.weights import RuleWeights

__all__ = ["RULES", "RuleWeights", "attach_evidence", "fits_timeline", "problems", "resolve", "with_events"]
