"""Whether the derived data is whole, and is what the documents give."""

from collections.abc import Collection, Iterator

from tkg.graph import Database
from tkg.graph.check import Problem
from tkg.linking.consensus import consensus
from tkg.linking.reports import read_reports

_PAGE = 2000
_FAULTS = {
    "unlinked_documents": "it is in no story",
    "unprofiled_documents": "it has no profile to compare later articles with",
    "unclustered_events": "the event {} is not in exactly one cluster",
    "stray_clusters": "the cluster {} has no report, or is not in exactly one story",
    "backward_edges": "a PRECEDES edge of {} goes against the dates",
}


def problems(database: Database, waiting: Collection[str] = ()) -> Iterator[Problem]:
    """`waiting` holds the documents that are stored and not linked yet. `relink` mends all that this finds."""
    with database.reading(snapshot=True) as tx:
        faults = [(*row, fault) for query, fault in _FAULTS.items() for row in tx.rows(f"linking/{query}")]
        ids = [id for (id,) in tx.rows("linking/shared_clusters")]
    for document, id, fault in faults:
        if document not in waiting:
            yield Problem(document or "", f"{fault.format(id)}; run `tkg relink`")
    for start in range(0, len(ids), _PAGE):
        with database.reading(snapshot=True) as tx:
            stored = tx.rows("linking/consensus", ids=ids[start : start + _PAGE])
            reports = read_reports(tx, (row[0] for row in stored))
        for id, *held in stored:
            if reports[id]:
                agreed = consensus(reports[id])
                if held != [agreed.state, agreed.earliest, agreed.latest, agreed.articles, agreed.report.id]:
                    yield Problem(
                        agreed.report.document, f"the cluster {id} differs from its reports; run `tkg relink`"
                    )
