"""The stored format: every label and edge type, with its properties. Both databases are built from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field

FORMAT = 2
"""The version of the stored graph and of its export."""

DEFAULT_ZONE = "Asia/Shanghai"

STRING, INTEGER, FLOAT, BOOLEAN = "STRING", "INT64", "DOUBLE", "BOOLEAN"


@dataclass(frozen=True)
class Nodes:
    """A label. A row holds its properties in order, the key first."""

    name: str
    properties: Mapping[str, str] = field(compare=False)
    shared: bool = False
    """Whether documents share these nodes, so that adding one that exists is no error."""

    @property
    def key(self) -> str:
        return next(iter(self.properties))


@dataclass(frozen=True)
class Edges:
    """An edge type between two labels. A row holds the keys of its two ends, then its properties in order."""

    name: str
    source: Nodes
    target: Nodes
    properties: Mapping[str, str] = field(default_factory=dict, compare=False)


Table = Nodes | Edges


def strings(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), STRING)


def integers(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), INTEGER)


_PLACE = integers("position start_offset end_offset")
_ORDER = {"confidence": FLOAT, "reason": STRING}

GRAPH = Nodes("TkgGraph", {"id": STRING, "format": INTEGER, "zone": STRING, "upgrade": STRING, "relink": BOOLEAN})
"""One node. `upgrade` and `relink` are set only while that work is unfinished."""
DOCUMENT = Nodes(
    "Document",
    strings("id title url publisher published text triggers fingerprint model evidence corrections inference")
    | {"resolved": BOOLEAN, "proven": BOOLEAN}
    | integers("relations times events arguments candidates"),
)
TIME = Nodes("Time", strings("id document text type value mod reference earliest latest anchor") | _PLACE)
EVENT = Nodes(
    "Event",
    strings("id document text type status sentence published linked_time same_as time earliest latest")
    | {"in_title": BOOLEAN}
    | _PLACE,
)
ENTITY = Nodes("Entity", strings("name kind"), shared=True)
KEY = Nodes("TkgKey", strings("id"), shared=True)
"""A digest of an article's link, title or text, by which `tkg.sources` recognizes it under another id."""
UNLINKED = Nodes("TkgUnlinked", strings("id rank"), shared=True)
"""A stored document that waits to be linked. The lowest `rank` goes first."""

MENTIONS_TIME = Edges("MENTIONS", DOCUMENT, TIME)
MENTIONS_EVENT = Edges("MENTIONS", DOCUMENT, EVENT)
ANCHORED_ON_TIME = Edges("ANCHORED_ON", TIME, TIME)
ANCHORED_ON_EVENT = Edges("ANCHORED_ON", TIME, EVENT)
AT = Edges("AT", EVENT, TIME)
INVOLVES = Edges("INVOLVES", EVENT, ENTITY, {"role": STRING} | _PLACE)
SAME_AS = Edges("SAME_AS", EVENT, EVENT)
CANDIDATE = Edges("CANDIDATE", EVENT, EVENT, dict.fromkeys(("before", "after", "overlap", "unknown"), FLOAT))
BEFORE = Edges("BEFORE", EVENT, EVENT, _ORDER)
AFTER = Edges("AFTER", EVENT, EVENT, _ORDER)
OVERLAP = Edges("OVERLAP", EVENT, EVENT, _ORDER)
IDENTIFIES = Edges("IDENTIFIES", KEY, DOCUMENT)

NODES = (GRAPH, DOCUMENT, TIME, EVENT, ENTITY, KEY, UNLINKED)
EDGES = (
    MENTIONS_TIME, MENTIONS_EVENT, ANCHORED_ON_TIME, ANCHORED_ON_EVENT, AT, INVOLVES, SAME_AS,
    CANDIDATE, BEFORE, AFTER, OVERLAP, IDENTIFIES,
)  # fmt: skip

RANGE_INDEXES = ((EVENT, "earliest"), (EVENT, "latest"), (UNLINKED, "rank"))
"""Made on Neo4j only; the embedded database scans a column instead."""
