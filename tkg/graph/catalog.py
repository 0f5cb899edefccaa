"""Every table of a graph: those of the documents, of users' corrections, and those that linking derives."""

from tkg.graph import linked_schema, schema
from tkg.graph.correction_schema import CORRECTION_LOG

NODES = (*schema.NODES, CORRECTION_LOG, *linked_schema.NODES)
EDGES = (*schema.EDGES, *linked_schema.EDGES)
