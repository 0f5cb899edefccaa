"""The questions that both doors offer. A method's signature and docstring become a route's and a tool's."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tkg.api.graph import Graph
from tkg.api.questions import LIMIT
from tkg.records import EventType
from tkg.server.limits import LONGEST_QUESTION, MOST_ROWS
from tkg.server.schemas import Page, Why


def _text(description: str, **more: Any) -> Any:
    return Field(description=description, min_length=1, max_length=LONGEST_QUESTION, **more)


# Forms and agents fill what they do not need with an empty string.
_BLANK_IS_NONE = BeforeValidator(lambda value: None if value == "" else value)

X = Annotated[str, _text("Words that name an event, an event id (DOCUMENT#e3), or a date.", examples=["青岚县地震"])]
Named = Annotated[str, _text("An event id (DOCUMENT#e3), or words that name an event.")]
Question = Annotated[str, _text("A question in Chinese.", examples=["青岚县地震之前发生了什么"])]
Story = Annotated[str | None, _text("Words that name a story.", examples=["青岚县地震"]), _BLANK_IS_NONE]
Doc = Annotated[str | None, _text("Keep to the document with this id."), _BLANK_IS_NONE]
AsOf = Annotated[str | None, _text("Answer from what had been published by this date."), _BLANK_IS_NONE]
From = Annotated[str | None, _text("The first date, such as 2024-03-05 or 2024年3月.", alias="from"), _BLANK_IS_NONE]
To = Annotated[str | None, _text("The last date."), _BLANK_IS_NONE]
Type = Annotated[EventType | None, Field(description="Keep to one type of event."), _BLANK_IS_NONE]
All = Annotated[bool, Field(description="Add the news of other stories.")]
Limit = Annotated[int, Field(ge=1, le=MOST_ROWS, description="The most rows to give.")]
Offset = Annotated[int, Field(ge=0, lt=2**31, description="Rows to skip: the `next_offset` of the page before.")]


class Questions:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def each(self) -> list[Callable[..., Page | Why]]:
        return [self.ask, self.before, self.after, self.during, self.timeline, self.find, self.why]

    def ask(
        self,
        q: Question,
        doc: Doc = None,
        as_of: AsOf = None,
        all: All = False,
        limit: Limit = LIMIT,
        offset: Offset = 0,
    ) -> Page:
        """Answer a question in Chinese: X之前/之后/期间发生了什么, X是什么时候, X和Y哪个先, X和Y之间发生了什么, or
        what happened in a period."""
        answer = self._graph.ask(q, document=doc, as_of=as_of, everything=all, limit=limit, offset=offset)
        return Page.of(answer, offset)

    def before(
        self, q: X, doc: Doc = None, as_of: AsOf = None, all: All = False, limit: Limit = LIMIT, offset: Offset = 0
    ) -> Page:
        """What happened before an event or a date, from all reports of its story."""
        answer = self._graph.before(q, document=doc, as_of=as_of, everything=all, limit=limit, offset=offset)
        return Page.of(answer, offset)

    def after(
        self, q: X, doc: Doc = None, as_of: AsOf = None, all: All = False, limit: Limit = LIMIT, offset: Offset = 0
    ) -> Page:
        """What happened, or is planned, after an event or a date, from all reports of its story."""
        answer = self._graph.after(q, document=doc, as_of=as_of, everything=all, limit=limit, offset=offset)
        return Page.of(answer, offset)

    def during(
        self, q: X, doc: Doc = None, as_of: AsOf = None, all: All = False, limit: Limit = LIMIT, offset: Offset = 0
    ) -> Page:
        """What happened during an event or a period."""
        answer = self._graph.during(q, document=doc, as_of=as_of, everything=all, limit=limit, offset=offset)
        return Page.of(answer, offset)

    def timeline(
        self,
        q: Story = None,
        doc: Doc = None,
        start: From = None,
        to: To = None,
        type: Type = None,
        as_of: AsOf = None,
        limit: Limit = LIMIT,
        offset: Offset = 0,
    ) -> Page:
        """Events in order: those of a story, a document, a period or a type."""
        answer = self._graph.timeline(
            q, document=doc, start=start, end=to, type=type, as_of=as_of, limit=limit, offset=offset
        )
        return Page.of(answer, offset)

    def find(self, q: X, doc: Doc = None, as_of: AsOf = None, limit: Limit = LIMIT, offset: Offset = 0) -> Page:
        """The events that some words could mean, best first."""
        return Page.of(self._graph.find(q, document=doc, as_of=as_of, limit=limit, offset=offset), offset)

    def why(self, a: Named, b: Named, as_of: AsOf = None) -> Why:
        """The order of two events, with the chain of evidence for it."""
        return Why(self._graph.why(a, b, as_of=as_of))
