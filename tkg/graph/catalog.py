"""Every table of a graph: those that hold the documents, and those that linking derives from them."""

from tkg.graph import linked_schema, schema

NODES = (*schema.NODES, *linked_schema.NODES)
EDGES = (*schema.EDGES, *linked_schema.EDGES)
