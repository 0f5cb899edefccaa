"""Finding documents that are incomplete or inconsistent."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from tkg.graph import documents, rows, schema
from tkg.graph.database import Database, Row, Transaction
from tkg.graph.rows import Rows
from tkg.ordering.weights import RuleWeights
from tkg.records import Analysis, Event, Time

_COUNTS = ("times", "events", "arguments", "candidates", "relations")
_DERIVED = (
    schema.TIME, schema.EVENT, schema.ANCHORED_ON_TIME, schema.ANCHORED_ON_EVENT, schema.AT, schema.SAME_AS,
    schema.CANDIDATE, schema.BEFORE, schema.AFTER, schema.OVERLAP,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Problem:
    document: str
    message: str


def check(db: Database, problems: Callable[[Analysis], Iterable[str]]) -> Iterator[Problem]:
    """What is wrong with the stored documents. `problems` judges the order of each whole, resolved document.

    On Neo4j a write in progress can look like a fault, so whatever is found is looked at again with writers kept out.
    """

    def strays(tx: Transaction) -> list[Problem]:
        found = sorted([*tx.rows("graph/stray_events"), *tx.rows("graph/stray_times")], key=str)
        return [Problem(document or "", f"{node} is mentioned by no document") for document, node in found]

    def faults(stored: dict[str, Rows]) -> list[Problem]:
        return [Problem(document, fault) for document, own in stored.items() for fault in _faults(own, problems)]

    with db.reading() as tx:
        ids = documents.ids(tx)
        found = strays(tx)
    if found:
        with db.reading(snapshot=True) as tx:
            found = strays(tx)
    yield from found
    for page in documents.pages(db, ids):
        with db.reading() as tx:
            stored = documents.read_rows(tx, page)
        if suspects := [problem.document for problem in faults(stored)]:
            with db.reading(snapshot=True) as tx:
                stored = documents.read_rows(tx, suspects)
            yield from faults(stored)


def _faults(stored: Rows, problems: Callable[[Analysis], Iterable[str]]) -> list[str]:
    try:
        analysis = rows.from_rows(stored)
        if faults := list(_miscounts(stored, analysis)):
            return faults
        RuleWeights.unpack(analysis.rule_weights)
        made = rows.to_rows(analysis)
    except rows.DAMAGE as error:
        return [f"it is incomplete or damaged ({error!r})"]
    # SAME_AS edges to other documents are linking's, which checks them itself.
    own = analysis.document.id
    stored[schema.SAME_AS] = [row for row in stored[schema.SAME_AS] if rows.split_id(row[1])[0] == own]
    expected: dict[schema.Table, Iterable[Row]] = {**made.tables, **made.pairs}  # type: ignore[dict-item]
    faults = [fault for table in _DERIVED for fault in _differences(table, stored[table], expected[table])]
    faults += _impossibilities(analysis)
    return faults or list(problems(analysis) if analysis.resolved else ())


def _miscounts(stored: Rows, analysis: Analysis) -> Iterator[str]:
    recorded = rows.document_properties(stored)
    found = analysis.times, rows.all_events(analysis), stored[schema.INVOLVES], analysis.candidates, analysis.relations
    for name, items in zip(_COUNTS, found, strict=True):
        if len(items) != recorded[name]:
            state = "incomplete" if len(items) < recorded[name] else "inconsistent"
            yield f"it is {state}: it was stored with {recorded[name]} {name} and has {len(items)}"
    if recorded["fingerprint"] != rows.fingerprint(analysis.document):
        yield "its text, title, address or date has changed since it was analysed"


def _differences(table: schema.Table, stored: list[Row], expected: Iterable[Row]) -> Iterator[str]:
    """Where rows that repeat other rows, as AFTER repeats BEFORE, have ceased to agree with them."""
    have, want = Counter(map(tuple, stored)), Counter(map(tuple, expected))
    if dict(have) == dict(want):
        return
    if isinstance(table, schema.Nodes):
        yield from (f"{row[0]} does not agree with its document" for row in have - want)
        return
    yield from (f"the edge {row[0]} {table.name} {row[1]} is missing" for row in want - have)
    yield from (f"the edge {row[0]} {table.name} {row[1]} should not be there as it is" for row in have - want)


def _impossibilities(analysis: Analysis) -> Iterator[str]:
    mentions: list[Time | Event] = [*analysis.times, *analysis.events]
    for mention in mentions:
        if mention.earliest and mention.latest and mention.earliest > mention.latest:
            yield f"the earliest time of {mention.id} lies after its latest"
    for (source, target), count in Counter((r.source, r.target) for r in analysis.relations).items():
        if count > 1 or source == target:
            yield f"{source} and {target} do not have exactly one relation"
