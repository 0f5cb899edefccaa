"""The labels and edge types that `tkg.linking` derives from the documents. They are not exported."""

from tkg.graph.schema import BOOLEAN, DOCUMENT, ENTITY, EVENT, FLOAT, INTEGER, STRING, Edges, Nodes, integers, strings

LINKING = Nodes("TkgLinking", strings("id linker dictionary stamp") | integers("clock"))
"""One node: the linker's version, the user's dictionary, and a clock that ticks for each article or correction."""

CLUSTER = Nodes(
    "EventCluster",
    strings("id summary type state earliest latest report reason disagreement story")
    | dict.fromkeys(("confidence", "importance", "salience"), FLOAT)
    | integers("articles voices sequence changed")
    | {"moved": BOOLEAN},
)
STORY = Nodes("Story", strings("id title earliest latest published") | integers("articles changed"))
TERM = Nodes("Term", strings("id"), shared=True)
PROFILE = Nodes("TkgProfile", strings("id text"))
"""A part of what linking keeps of a document. `tkg.linking.profiles` packs it."""

_REPORT = (
    strings("earliest latest stance dating")
    | {"prominence": FLOAT}
    | integers("line_start line_end")
    | strings("voice story")
)
INSTANCE_OF = Edges("INSTANCE_OF", EVENT, CLUSTER, _REPORT)
UPDATES = Edges("UPDATES", DOCUMENT, CLUSTER, {"sentence": STRING} | _REPORT)
"""From an article that postpones, cancels or denies what the cluster stands for."""
IN_STORY = Edges("IN_STORY", CLUSTER, STORY)
PRECEDES = Edges("PRECEDES", CLUSTER, CLUSTER, {"confidence": FLOAT, "reason": STRING})
COVERS = Edges("COVERS", DOCUMENT, STORY, {"start_offset": INTEGER, "voice": STRING})
ALIAS_OF = Edges("ALIAS_OF", ENTITY, ENTITY)
OCCURS_IN = Edges("OCCURS_IN", TERM, DOCUMENT, {"weight": FLOAT})

NODES = (LINKING, CLUSTER, STORY, TERM, PROFILE)
EDGES = (INSTANCE_OF, UPDATES, IN_STORY, PRECEDES, COVERS, ALIAS_OF, OCCURS_IN)
