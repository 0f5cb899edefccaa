"""The routes that only read the graph."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

import tkg
from tkg import formats
from tkg.errors import UsageError
from tkg.questions.answers import Answer, Changes, Explanation, Listing, Overview, Row
from tkg.questions.query import LIMIT
from tkg.server.limits import LONGEST_PARAMETER, MOST_ROWS
from tkg.server.questions import BUDGET, PAGE_QUESTIONS, QUESTIONS, Question, WhyParameters
from tkg.server.schemas import Analysis, Changed, Corrections, Page, Parameters

VERSION_HEADER = "Tkg-Version"

_FORMATS: dict[type, Any] = {Page: Literal["json", formats.Format], Changed: Literal["json", "context", "atom"]}


class CorrectionsParameters(Parameters):
    doc: str | None = Field(None, description="Keep to the document with this id.", max_length=LONGEST_PARAMETER)
    dormant: bool = Field(False, description="Keep to those whose words are gone from their article.")
    limit: int = Field(LIMIT, ge=1, le=MOST_ROWS)
    offset: int = Field(0, ge=0)


def read_routes(graph: tkg.Graph) -> APIRouter:
    router = APIRouter()
    for question in (*QUESTIONS, *PAGE_QUESTIONS):
        router.add_api_route(
            f"/{question.name}",
            _endpoint(graph, question),
            name=question.name,
            description=question.description,
            response_model=question.page,
        )

    @router.get("/why")
    def why(given: Annotated[WhyParameters, Query()]) -> Explanation:
        """The order of two events, with the chain of evidence for it."""
        return graph.why(given.a, given.b, as_of=given.as_of)

    @router.get("/overview")
    def overview() -> Overview:
        """What a front page shows: the main stories, the latest and the planned events, and questions to try."""
        return graph.overview()

    @router.get("/stats")
    def stats() -> dict[str, Any]:
        """How much the graph holds."""
        return graph.stats()

    @router.get("/documents/{id:path}", response_model=Analysis)
    def document(id: Annotated[str, Path(examples=["qinglan-1"])]) -> JSONResponse:
        """A stored article with its times, events and their order. The header Tkg-Version gives its version."""
        # In this order, a revision between the two reads makes a correction stale, and never misplaces it.
        version = graph.version(id)
        return JSONResponse(tkg.to_json(graph.document(id)), headers={VERSION_HEADER: version})

    @router.get("/events/{id:path}")
    def event(id: Annotated[str, Path(description="In the address, # is %23.", examples=["qinglan-1#e1"])]) -> Row:
        """An event, by its id or its cluster's, with its other reports."""
        return graph.event(id)

    @router.get("/corrections")
    def corrections(given: Annotated[CorrectionsParameters, Query()]) -> Corrections:
        """The users' corrections, the dormant ones included."""
        found = [one for one in graph.corrections(given.doc) if one.dormant or not given.dormant]
        end = given.offset + given.limit
        return Corrections.of(Listing(tuple(found[given.offset : end]), end < len(found)), given)

    return router


def _endpoint(graph: tkg.Graph, question: Question) -> Callable[..., Any]:
    kinds = _FORMATS.get(question.page, Literal["json", "context"])
    output = {"format": (kinds, Field("json", description="The form of the answer.")), "budget": BUDGET}
    model: Any = question.parameters(**({} if question in PAGE_QUESTIONS else output))

    def endpoint(given: Annotated[model, Query()], request: Request) -> Any:
        format, budget = getattr(given, "format", "json"), getattr(given, "budget", None)
        if budget and format != "context":
            raise UsageError("a budget goes with the format context")
        result = question.answer(graph, given)
        if format == "json":
            return question.page.of(result, given)
        return Response(_render(result, format, budget, graph.zone, request), media_type=formats.MEDIA_TYPES[format])

    return endpoint


def _render(
    result: Answer | Changes | Listing[Any], format: Any, budget: int | None, zone: str, request: Request
) -> str:
    if isinstance(result, Answer):
        return formats.render(result, format, budget=budget, zone=zone)
    if isinstance(result, Changes) and format == "atom":
        title, id = (result.story.title, result.story.id) if result.story else ("tkg", "changes")
        return formats.atom(result.rows, title=title, id=id, url=str(request.url), zone=zone)
    return formats.context(result, budget)
