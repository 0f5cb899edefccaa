"""Connectives and cause verbs that tell the order of two neighbouring events."""

import re
from typing import NamedTuple

from tkg.records import Label, Span


class Connective(NamedTuple):
    kind: str
    relation: Label
    """Of the first event to the second."""
    span: Span


CAUSE_VERB = "cause verb"
"""The one kind that is no connective."""

_IN_CLAUSE = "[^，,。；;：:！？!?\n]"
_BECAUSE = "因为|由于|(?<![原起病死成诱基主])因(?![此而素特地])"
_AFTER = "之后|以后|过后|(?<![最先前背落今午随此然其而事身幕])后(?![续方果勤期者来面部排备])"
_BEFORE = "之前|以前|前夕|(?<![目日此当提空眼先年月天])前(?=[，,])"
_DURING = r"期间|过程中|途中|之际|的同时|(?<![小同及当临暂随按准\d])时(?=[，,])"
_CAUSES = "造成|导致|引起|引发|致使|酿成|诱发|迫使|促使"
_SHORT_CAUSE = "(?<![一细大精兴导])致(?![力辞电函敬以命信谢贺哀意])"

# Each is searched for between the two triggers; the first that matches decides.
_BETWEEN: tuple[tuple[str, Label, str], ...] = (
    ("after it", "BEFORE", f"^{_IN_CLAUSE}{{0,12}}?({_AFTER})"),
    ("before it", "AFTER", f"^{_IN_CLAUSE}{{0,8}}?({_BEFORE})"),
    ("during it", "OVERLAP", f"^{_IN_CLAUSE}{{0,12}}?({_DURING})"),
    (CAUSE_VERB, "BEFORE", f"({_CAUSES}|{_SHORT_CAUSE})(?!的)"),
    ("earlier", "AFTER", "(此前|先前|早前|早些时候|在此之前)"),
    ("then", "BEFORE", "(随后|此后|然后|接着|随即|继而|而后|其后|事后|之后|不久|最终|进而)"),
    ("therefore", "BEFORE", "(因此|因而|所以|于是|从而|为此)"),
    ("because", "AFTER", f"^[^。！？!?\n]*?({_BECAUSE}|源于|缘于|起因|原因是){_IN_CLAUSE}*$"),
    ("meanwhile", "OVERLAP", "(与此同时|同时)"),
)
_PATTERNS = [(kind, relation, re.compile(pattern)) for kind, relation, pattern in _BETWEEN]
_CAUSE_OPENS = re.compile(f"({_BECAUSE}){_IN_CLAUSE}*$")
_LONGEST_CLAUSE = 20
_FARTHEST = 120


def find_connective(folded: str, first: Span, second: Span) -> Connective | None:
    """The word that orders two triggers with no other trigger between them, in text passed through `fold`."""
    between = folded[first[1] : second[0]]
    if len(between) > _FARTHEST:
        return None
    for kind, relation, pattern in _PATTERNS:
        if match := pattern.search(between):
            return Connective(kind, relation, (first[1] + match.start(1), first[1] + match.end(1)))
    if "。" not in between and (match := _CAUSE_OPENS.search(folded, max(first[0] - _LONGEST_CLAUSE, 0), first[0])):
        return Connective("because of it", "BEFORE", match.span(1))
    return None
