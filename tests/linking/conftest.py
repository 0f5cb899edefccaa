"""Linking is tested on the bundled example, analysed once, and on sentences that the default model reads."""

import json
from pathlib import Path

import pytest

import tkg
from tkg.graph import connect, documents
from tkg.linking import Linker, prepare

EXAMPLES = Path(__file__).parents[2] / "examples"


class Linked:
    """A database, with the few queries that these tests ask of it."""

    def __init__(self, db):
        self.db = db

    def add(self, *analyses, linker=None):
        def work(tx):
            documents.store(tx, analyses)
            (linker or Linker()).link(tx, [prepare(analysis) for analysis in analyses])

        self.db.write(work)
        return self

    def read(self, *items):
        """Each item is a publication date and a text, then perhaps a title. Their ids are d1, d2 and so on."""
        analyses = [
            tkg.analyze(text, published, id=f"d{number}", title=next(iter(title), None))
            for number, (published, text, *title) in enumerate(items, 1)
        ]
        return self.add(*analyses)

    def delete(self, *ids, linker=None):
        def work(tx):
            (linker or Linker()).unlink(tx, ids)
            documents.delete(tx, ids)

        self.db.write(work)

    def cluster(self, document, trigger):
        """The cluster of the first event of a document's text whose trigger holds these characters."""
        query = """MATCH (e:Event {document: $document})-[:INSTANCE_OF]->(c:EventCluster)
            WHERE e.text CONTAINS $trigger AND NOT e.in_title RETURN c, e.position AS position ORDER BY position"""
        return self.db.cypher(query, {"document": document, "trigger": trigger})[0]["c"]

    def rows(self, query, **parameters):
        return sorted((tuple(row.values()) for row in self.db.cypher(query, parameters)), key=repr)

    def derived(self):
        """All that linking wrote, but for the clock."""
        found = {
            label: sorted(
                json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in n.items() if k != "changed"})
                for (n,) in self.rows(f"MATCH (n:{label}) RETURN n")
            )
            for label in ("EventCluster", "Story", "Entity", "Term", "TkgProfile")
        }
        for kind in ("INSTANCE_OF", "UPDATES", "IN_STORY", "PRECEDES", "COVERS", "SAME_AS", "OCCURS_IN"):
            found[kind] = self.rows(f"MATCH (a)-[:{kind}]->(b) RETURN a.id, b.id")
        return found | {"ALIAS_OF": self.rows("MATCH (a)-[:ALIAS_OF]->(b) RETURN a.name, b.name")}


@pytest.fixture
def linked(db):
    """On both databases."""
    return Linked(db)


@pytest.fixture
def embedded(tmp_path):
    """For what does not depend on the database."""
    with connect(tmp_path / "embedded.db", create=True) as database:
        yield Linked(database)


@pytest.fixture(scope="session")
def newsroom():
    analyses = tkg.analyze_all(EXAMPLES / "newsroom.jsonl")
    return sorted(analyses, key=lambda analysis: (analysis.document.published, analysis.document.id))


@pytest.fixture(scope="session")
def newsroom_graph(newsroom, tmp_path_factory):
    with connect(tmp_path_factory.mktemp("newsroom") / "tkg.db", create=True) as database:
        yield Linked(database).add(*newsroom)
