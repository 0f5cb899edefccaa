"""Put what the rules say, with its weight, on each candidate."""

from collections.abc import Iterable
from dataclasses import replace

from tkg.ordering.rules import COREFERENCE, DISCOURSE_RULES, TRANSITIVITY, Story
from tkg.ordering.weights import NO_WEIGHTS, VOTES, RuleWeights
from tkg.records import LABELS, Analysis, Event, Evidence


def attach_evidence(analysis: Analysis, weights: RuleWeights) -> Analysis:
    """The analysis with new evidence on its candidates, so that resolving it needs no model."""
    return replace(analysis, rule_weights=weights.packed)


def with_events(analysis: Analysis, events: Iterable[Event]) -> Analysis:
    """The analysis after events were added or removed. Surviving pairs stay, and new ones lean to UNKNOWN."""
    events = tuple(sorted(events, key=lambda event: event.start))
    ids = [event.id for event in events]
    candidates, relations = analysis.candidates.completed(ids), analysis.relations.among(ids)
    return replace(analysis, events=events, candidates=candidates, relations=relations)


def find_evidence(analysis: Analysis) -> list[list[Evidence]]:
    weights = RuleWeights.unpack(analysis.rule_weights)
    if not analysis.candidates:
        return []
    story = Story(analysis, weights.type_pairs)
    found: list[list[Evidence]] = [[] for _ in analysis.candidates]
    for name, rule in DISCOURSE_RULES.items():
        earned = weights.cues.get(name, {})
        shared: dict[tuple[str, str], Evidence] = {}
        for position, cue, labels, because, _ in rule(story):
            if len(labels) < len(LABELS) or cue in earned:
                if (cue, because) not in shared:
                    shared[cue, because] = Evidence(name, cue, labels, because, earned.get(cue, NO_WEIGHTS))
                found[position].append(shared[cue, because])
    if weights.votes:
        _add_votes(found, analysis, [weights.votes.get(name, 0.0) for name in VOTES])
    return found


def _add_votes(found: list[list[Evidence]], analysis: Analysis, weights: list[float]) -> None:
    """A vote allows no label in particular, so it is neither a constraint nor a reason."""
    from tkg.ordering.votes import votes  # NumPy is slow to import, and queries do not need it.

    cast = votes(analysis) * weights
    for rule, sums in (COREFERENCE, cast[:, :, 0]), (TRANSITIVITY, cast[:, :, 1:].sum(axis=2)):
        for evidence, vote in zip(found, (sums.round(2) + 0.0).tolist(), strict=True):
            if any(vote):
                evidence.append(Evidence(rule, "", (), "", tuple(vote)))
