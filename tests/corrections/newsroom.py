"""Articles whose triggers are given, so that what is corrected does not depend on what a model finds."""

import io
import re

import tkg


def article(id, published, marked, title=None):
    """Each `[trigger]` is an event: `e1`, `e2` and so on."""
    marks = re.finditer(r"\[(.+?)\]", marked)
    spans = tuple((mark.start() - 2 * n, mark.end() - 2 * n - 2) for n, mark in enumerate(marks))
    return tkg.Document(id, re.sub(r"[\[\]]", "", marked), published, title, triggers=spans)


QUAKE = article("quake", "2024-03-06", "3月5日，青岚县发生6.1级[地震]。次日，县政府[发布]了通报。")
RESCUE = article("rescue", "2024-03-12", "3月5日，青岚县发生6.1级[地震]。震后第三天，救援队[抵达]白鹭镇。")
OTHER = article("other", "2024-03-07", "3月5日，青岚县发生6.1级[地震]，多处房屋[倒塌]。")
FIRE = article("fire", "2024-04-12", "昨天，落霞港一艘货轮[起火]。船员随后[撤离]。今天，大火被[扑灭]，港口恢复通航。")


def day(graph, event):
    """The day on which an article's own event lies, and None if its bounds are wider."""
    (row,) = graph.cypher("MATCH (e:Event {id: $id}) RETURN e.earliest AS first, e.latest AS last", {"id": event})
    return row["first"][:10] if row["first"] and row["first"][:10] == (row["last"] or "")[:10] else None


def reports(graph, event):
    query = "MATCH (:Event {id: $id})-[:INSTANCE_OF]->(c) WITH c MATCH (c)<-[:INSTANCE_OF]-(e) RETURN e.id AS id"
    return {row["id"] for row in graph.cypher(query, {"id": event})}


def state(graph):
    """The documents, with the clusters and stories of their events as sets, whatever their ids."""
    placed = graph.cypher(
        "MATCH (e:Event)-[:INSTANCE_OF]->(c:EventCluster)-[:IN_STORY]->(s:Story)"
        " RETURN e.id AS event, c.id AS cluster, s.id AS story, c.earliest AS earliest"
    )
    groups = [
        {frozenset((row["event"], row["earliest"]) for row in placed if row[key] == one[key]) for one in placed}
        for key in ("cluster", "story")
    ]
    ids = sorted(row["id"] for row in graph.cypher("MATCH (d:Document) RETURN d.id AS id"))
    return [tkg.to_json(graph.document(id)) for id in ids], groups


def export_and_import(graph):
    """Delete every document, and bring the graph back from an export."""
    graph.export(backup := io.StringIO())
    graph.delete([row["id"] for row in graph.cypher("MATCH (d:Document) RETURN d.id AS id")])
    graph.restore(io.StringIO(backup.getvalue()))
