"""The routes that run the model or write to the graph."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Header, HTTPException, Path
from fastapi.responses import JSONResponse
from pydantic import SkipValidation

import tkg
from tkg.errors import BusyError, InputError, LimitError
from tkg.questions.answers import Corrected
from tkg.server.limits import LONGEST_QUEUE, MOST_ARTICLES
from tkg.server.schemas import Analysis, Article, Correction, Ingested, Receipt
from tkg.sources import to_document

_ARTICLE = {"id": "qinglan-1", "published": "2024-03-06T08:00", "text": "昨天下午，青岚县发生地震。当晚，救援队抵达。"}
_ORDER = {"a": "qinglan-1#e1", "relation": "BEFORE", "b": "qinglan-1#e2"}
_DATE = {"event": "qinglan-1#e1", "date": "2024-03-05"}
_UNDATED = "there is no publication date, so relative times stay unresolved"

# `to_document` checks an article, so that it is read just as a line of a file is. The types here only describe it.
OneArticle = Annotated[SkipValidation[Article], Body(examples=[_ARTICLE])]
Articles = Annotated[SkipValidation[Article | list[Article]], Body(examples=[_ARTICLE, [_ARTICLE]])]


class Queue:
    """Lets one request work at a time. The others wait without a thread, which leaves the threads to questions."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def __call__(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(LONGEST_QUEUE):
                await self._lock.acquire()
        except TimeoutError:
            raise BusyError(f"other requests have kept the server busy for {LONGEST_QUEUE} seconds") from None
        try:
            yield
        finally:
            self._lock.release()


async def _require_json(content_type: Annotated[str, Header(include_in_schema=False)] = "") -> None:
    if content_type.partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "send the body with `Content-Type: application/json`")


def post_routes(graph: tkg.Graph, settings: tkg.Settings) -> APIRouter:
    router = APIRouter()
    options = tkg.SourceOptions(zone=graph.zone)
    json = Depends(_require_json)
    # The turn ends with the work, so that a client that reads its answer slowly holds up no other.
    analyzing, writing = Depends(Queue(), scope="function"), Depends(Queue(), scope="function")

    @router.post("/analyze", response_model=Analysis, dependencies=[json, analyzing])
    def analyze(article: OneArticle) -> JSONResponse:
        """The times, the events and their order in one article. Nothing is stored."""
        document = to_document(article, options)
        return JSONResponse(tkg.to_json(tkg.analyze(document, zone=graph.zone, settings=settings)))

    @router.post("/ingest", dependencies=[json, writing])
    def ingest(articles: Articles) -> Ingested:
        """Analyse and store one article, or a list. In a list, one that cannot be read costs only itself."""
        return _ingest(graph, articles if isinstance(articles, list) else [articles], options, settings)

    @router.post("/correct", dependencies=[json, writing])
    def correct(correction: Annotated[Correction, Body(examples=[_ORDER, _DATE])]) -> Corrected:
        """Fix the order of two events, or the date of one. One that contradicts earlier corrections is a 409."""
        if correction.event and correction.date:
            return graph.correct_date(correction.event, correction.date)
        return graph.correct_order(**correction.model_dump(include={"a", "relation", "b"}))

    @router.delete("/corrections/{id:path}", dependencies=[writing])
    def undo(id: Annotated[str, Path(examples=["qinglan-1#c1"])]) -> Corrected:
        """Take back a correction."""
        return graph.undo_correction(id)

    return router


def _ingest(graph: tkg.Graph, articles: list[Any], options: tkg.SourceOptions, settings: tkg.Settings) -> Ingested:
    if len(articles) > MOST_ARTICLES:
        raise LimitError(f"the request holds {len(articles):,} articles; the limit is {MOST_ARTICLES:,}")
    # Only Documents go on to the graph, which would take a string for a path or an address and open it.
    documents: list[tkg.Document] = []
    receipts: list[Receipt] = []
    errors: list[InputError] = []
    for article in articles:
        try:
            document = to_document(article, options)
        except InputError as error:
            errors.append(error)
            receipts.append(Receipt(error=str(error).encode(errors="backslashreplace").decode()))
        else:
            documents.append(document)
            receipts.append(Receipt(id=document.id, warning=None if document.published else _UNDATED))
    if errors and not documents:
        raise errors[0]

    def mark(reject: tkg.Reject) -> None:
        for receipt in receipts:
            if isinstance(reject.item, dict) and receipt.id == reject.item["id"]:
                receipt.error = reject.reason

    counts = graph.ingest(documents, options=options, settings=settings, on_reject=mark)
    failed = counts.failed + len(errors)
    return Ingested(new=counts.new, revised=counts.revised, unchanged=counts.unchanged, failed=failed, items=receipts)
