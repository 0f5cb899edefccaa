"""How much a graph holds."""

from typing import Any

from tkg.graph.database import Database
from tkg.graph.schema import FORMAT

_COUNTS = ("events", "times", "entities", "clusters", "stories", "candidates", "before", "overlap", "same_as")


def stats(db: Database) -> dict[str, Any]:
    """Counts of nodes and edges, of documents by state and by model, and the span of publication times."""
    with db.reading() as tx:
        counts = {row["name"]: row["total"] for row in tx.run("graph/counts")}
        groups = tx.run("graph/document_states")
    models: dict[str, int] = {}
    for group in sorted(groups, key=lambda group: group["model"]):
        models[group["model"]] = models.get(group["model"], 0) + group["documents"]
    return {
        "format": FORMAT,
        "zone": db.zone,
        "documents": sum(models.values()),
        "pending": sum(group["documents"] for group in groups if not group["resolved"]),
        "unproven": sum(group["documents"] for group in groups if group["resolved"] and not group["proven"]),
        "corrected": sum(group["corrected"] for group in groups),
        **{name: counts.get(name, 0) for name in _COUNTS},
        "first_published": min((group["first"] for group in groups if group["first"]), default=None),
        "last_published": max((group["last"] for group in groups if group["last"]), default=None),
        "models": models,
    }
