"""What one labelled document adds to each table of an evaluation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tkg.errors import InputError
from tkg.ordering import RULES, RuleWeights, attach_evidence, resolve
from tkg.ordering.baselines import as_constraints
from tkg.ordering.rules import COREFERENCE, TRANSITIVITY, apply_rules
from tkg.records import LABELS, Analysis, Inference, Label, Span
from tkg.training.corpus import Labelled
from tkg.training.scoring import Tally, align, both_ways, count, judged_pairs, stated, tally
from tkg.zh.sentences import Sentences

SYSTEMS: tuple[Inference, ...] = ("none", "gim", "dgim", "full")
WITH_RULES: tuple[Inference, ...] = ("dgim", "full")
SETTINGS = ("given", "found")
STEPS = ("no rule", *RULES, "labelled coreference")
"""Each step adds to those before it."""
DISTANCES = ("same", "adjacent", "distant")
BINS = tuple(f"{low}-{low + 10}" for low in range(0, 100, 10))
HUMAN_LINKS: dict[str, Label] = {"before": "BEFORE", "causes": "BEFORE", "overlap": "OVERLAP"}
HUMAN_TREE: dict[str, Label] = {"before": "BEFORE", "after": "AFTER", "overlap": "OVERLAP"}


def tally_document(
    labelled: Labelled, read: dict[str, Analysis], rules: RuleWeights, effort: int
) -> tuple[Tally, dict[str, Analysis]]:
    """The tally, whose figures are named `table/row/column`, and by setting the analysis under `full` inference."""
    counts: Tally = Counter()
    resolved = {(s, system): resolve(read[s], inference=system, effort=effort) for s in SETTINGS for system in SYSTEMS}
    for (setting, system), analysis in resolved.items():
        counts.update({(f"{setting}/{system}/{f}", side): n for (f, side), n in tally(analysis, labelled).items()})
        count(counts, f"{setting}/{system}/proven", analysis.proven)
    for system in SYSTEMS:
        _count_kinds_of_pair(counts, labelled, resolved["given", system], system)
    for system in WITH_RULES:
        for step, analysis in zip(STEPS, _steps(labelled, resolved["given", system], rules, effort), strict=True):
            right = sum(relation == answer for _, relation, answer in judged_pairs(analysis, labelled))
            count(counts, f"step/{step}/{system}", right, len(labelled.relations))
    full = resolved["given", "full"]
    twin = {found.id: marked.id for marked, found in align(labelled.events, full.events)}
    truth = {
        (c.source, c.target): labelled.relations.get((twin.get(c.source, ""), twin.get(c.target, "")))
        for c in full.candidates
    }
    _count_rules(counts, full, truth, rules)
    for relation in full.relations:
        name = BINS[min(int(10 * relation.confidence), 9)]
        count(counts, f"calibration/{name}/right", truth[relation.source, relation.target] == relation.relation)
        count(counts, f"calibration/{name}/confidence", round(1000 * relation.confidence), 1000)
    _count_human_links(counts, labelled, full)
    return counts, {setting: resolved[setting, "full"] for setting in SETTINGS}


def _steps(labelled: Labelled, whole: Analysis, rules: RuleWeights, effort: int) -> Iterator[Analysis]:
    system = whole.inference or "full"
    # A rule with nothing to say of this document leaves the answer as it was, and solving is the dear part.
    findings = apply_rules(whole, rules.type_pairs)
    findings = findings if system == "full" else as_constraints(findings)
    speaking = {TRANSITIVITY, COREFERENCE, *(r for r, found in findings.items() if any(c.cue for c in found.cases))}
    answers = {frozenset[str](): whole}
    for kept in range(len(RULES) + 1):
        without = frozenset(speaking.intersection(RULES[kept:]))
        if without not in answers:
            answers[without] = resolve(whole, inference=system, without=without, effort=effort)
        yield answers[without]
    matches = align(labelled.events, whole.events)
    twin = {marked.id: found.id for marked, found in matches}
    same_as = {found.id: twin.get(marked.same_as or "") for marked, found in matches}
    events = tuple(replace(event, same_as=same_as.get(event.id)) for event in whole.events)
    if events == whole.events:
        yield whole
    else:
        yield resolve(attach_evidence(replace(whole, events=events), rules), inference=system, effort=effort)


def _count_kinds_of_pair(counts: Tally, labelled: Labelled, analysis: Analysis, system: str) -> None:
    sentences = Sentences(labelled.document.text)
    sentence = {event.id: sentences.index(event.start) for event in labelled.events}
    for (a, b), relation, answer in judged_pairs(analysis, labelled):
        count(counts, f"distance/{DISTANCES[min(sentence[b] - sentence[a], 2)]}/{system}", relation == answer)
        count(counts, f"relation/{relation}/{system}", 2 * (relation == answer))
        count(counts, f"relation/{answer}/{system}", 0)


def _count_rules(
    counts: Tally, analysis: Analysis, truth: dict[tuple[str, str], Label | None], rules: RuleWeights
) -> None:
    for name, (cases, numbers) in apply_rules(analysis, rules.type_pairs).items():
        for number, answer in zip(numbers.tolist(), truth.values(), strict=True):
            if len(cases[number].labels) < len(LABELS):
                count(counts, f"rule/{name}", answer in cases[number].labels)


def _count_human_links(counts: Tally, labelled: Labelled, analysis: Analysis) -> None:
    """Beside our agreement with people, that of the corpus's own labels."""
    twin = {marked.id: found.id for marked, found in align(labelled.events, analysis.events)}
    answers = stated(analysis)
    corpus = both_ways(labelled.relations)
    try:
        links = list(_human_links(labelled))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{labelled.document.id}: malformed `human_links` or `human_tree` ({error!r})") from error
    for name, pair, relation in links:
        if pair in corpus:
            count(counts, f"human/{name}/tkg", answers.get((twin.get(pair[0], ""), twin.get(pair[1], ""))) == relation)
            count(counts, f"human/{name}/corpus", corpus[pair] == relation)


def _human_links(labelled: Labelled) -> Iterator[tuple[str, tuple[str, str], Label]]:
    for link in labelled.record.get("human_links") or ():
        if relation := HUMAN_LINKS.get(link["relation"]):
            yield f"human_links {link['relation']}", (str(link["source"]), str(link["target"])), relation
    tree: list[dict[str, Any]] = labelled.record.get("human_tree") or []
    for node in tree:
        if node["parent"] and (relation := HUMAN_TREE.get(node["relation"])):
            pair = _event_at(labelled, node["parent"]), _event_at(labelled, (node["start"], node["end"]))
            yield f"human_tree {node['relation']}", pair, relation


def _event_at(labelled: Labelled, span: Span) -> str:
    start, end = span
    return next((event.id for event in labelled.events if event.start < end and start < event.end), "")
