"""Questions over the graph, within a document and across documents.

`tkg.questions.indexing` keeps their index, and `tkg.corrections.commands` takes a user's word on an order or a date.
"""

from tkg.questions.answers import Answer, Explanation, Row, Source, Step
from tkg.questions.asking import ask
from tkg.questions.comparing import why
from tkg.questions.queries import after, before, during, event, find, timeline

__all__ = [
    "Answer", "Explanation", "Row", "Source", "Step",
    "after", "ask", "before", "during", "event", "find", "timeline", "why",
]  # fmt: skip
