"""The questions that HTTP and MCP offer. Their parameters and descriptions are derived from the library's methods."""

import inspect
from dataclasses import dataclass, fields
from typing import Any, get_type_hints

from pydantic import BaseModel, Field, create_model

from tkg import formats
from tkg.api.graph import Graph
from tkg.questions.query import Query, When
from tkg.server.limits import LONGEST_PARAMETER, MOST_ROWS
from tkg.server.schemas import Articles, Changed, Days, Page, Parameters, Reports, Stories

_OPTIONS = {field.name: field for field in fields(Query)}
_TYPES = get_type_hints(Query)
_RANGES: dict[str, dict[str, Any]] = {
    "limit": {"ge": 1, "le": MOST_ROWS},
    "top": {"ge": 1, "le": MOST_ROWS},
    "offset": {"ge": 0, "lt": 2**31},
}
_EVENT = "Words that name an event, a row's id, or a date."

BUDGET = (
    int | None,
    Field(None, ge=1, description=f"The most characters of context text; {formats.BUDGET} by default."),
)


class WhyParameters(Parameters):
    a: str = Field(description="A row's id, or words that name an event.", max_length=LONGEST_PARAMETER)
    b: str = Field(description="Another event, named likewise.", max_length=LONGEST_PARAMETER)
    as_of: str | None = Field(None, description=_OPTIONS["as_of"].metadata["help"], max_length=LONGEST_PARAMETER)


@dataclass(frozen=True)
class Question:
    """A method of `Graph`. `subject` is the name that its first argument goes by."""

    name: str
    subject: str
    subject_help: str
    page: type[Page | Articles | Stories | Changed | Reports | Days]

    @property
    def description(self) -> str:
        return inspect.getdoc(getattr(Graph, self.name)) or ""

    def parameters(self, **more: Any) -> type[Parameters]:
        """The model of its parameters, under the command line's names, with `more` fields added."""
        first, *options = self._signature()
        is_required = first.default is first.empty
        subject = Field(... if is_required else None, description=self.subject_help, max_length=LONGEST_PARAMETER)
        model: dict[str, Any] = {self.subject: (str if is_required else str | None, subject)}
        model |= {_flag(option.name): _field(option.name) for option in options}
        return create_model(f"{self.name.title()}Parameters", __base__=Parameters, **model, **more)

    def answer(self, graph: Graph, given: BaseModel) -> Any:
        """What the library answers."""
        options = {option.name: getattr(given, _flag(option.name)) for option in self._signature()[1:]}
        return getattr(graph, self.name)(getattr(given, self.subject), **options)

    def _signature(self) -> list[inspect.Parameter]:
        return list(inspect.signature(getattr(Graph, self.name)).parameters.values())[1:]


def _flag(name: str) -> str:
    return _OPTIONS[name].metadata["flag"] or name


def _field(name: str) -> tuple[Any, Any]:
    option, kind, limits = _OPTIONS[name], _TYPES[name], _RANGES.get(name, {})
    if kind in (str | None, When | None):
        kind, limits = str | None, {"max_length": LONGEST_PARAMETER}
    return kind, Field(option.default, description=option.metadata["help"], **limits)


QUESTIONS = (
    Question("ask", "q", "A question in Chinese, or the words of a story.", Page),
    Question("timeline", "q", "Words that name a story, a subject or an entity.", Page),
    Question("before", "q", _EVENT, Page),
    Question("after", "q", _EVENT, Page),
    Question("during", "q", _EVENT, Page),
    Question("find", "q", _EVENT, Page),
    Question("search", "q", "Words in Chinese.", Articles),
    Question("stories", "q", "Words in Chinese.", Stories),
    Question("changes", "cursor", "The `cursor` of the last answer.", Changed),
)
"""Those that both servers offer."""

PAGE_QUESTIONS = (
    Question("reports", "id", "The id of an event cluster, or of any report of it.", Reports),
    Question("activity", "q", "Words that name a story, a subject or an entity.", Days),
)
"""Those that only HTTP offers."""
