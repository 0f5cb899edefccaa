"""The label that holds users' corrections. `tkg.corrections` reads and writes it, and an export copies its rows."""

from tkg.graph.schema import Nodes, strings

CORRECTION_LOG = Nodes("CorrectionLog", strings("id entries original"))
"""One node for each corrected document, with the document's id. It outlives the document, so that no id is reused.

`entries` is JSON. `original` is the model's own analysis, packed, where corrections changed its events or times.
"""
