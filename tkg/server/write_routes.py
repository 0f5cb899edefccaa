"""The routes that run the model or write to the graph."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Header, HTTPException, Path
from fastapi.responses import JSONResponse
from pydantic import SkipValidation

import tkg
from tkg.corrections import Corrected
from tkg.errors import InputError, LimitError
from tkg.server.corrections import Correction
from tkg.server.limits import MOST_ARTICLES
from tkg.server.queues import Queue
from tkg.server.schemas import Analysis, Article, Deleted, Ingested, Receipt
from tkg.sources import to_document

_ARTICLE = {"id": "qinglan-1", "published": "2024-03-06T08:00", "text": "昨天下午，青岚县发生地震。当晚，救援队抵达。"}
_ORDER = {"a": "qinglan-1#e1", "relation": "BEFORE", "b": "qinglan-1#e2"}
_DATE = {"event": "qinglan-1#e1", "date": "2024-03-05"}
_UNDATED = "there is no publication date, so relative times stay unresolved"

# `to_document` checks an article, so that it is read just as a line of a file is. The types here only describe it.
OneArticle = Annotated[SkipValidation[Article], Body(examples=[_ARTICLE])]
Articles = Annotated[SkipValidation[Article | list[Article]], Body(examples=[_ARTICLE, [_ARTICLE]])]


async def _require_json(content_type: Annotated[str, Header(include_in_schema=False)] = "") -> None:
    if content_type.partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "send the body with `Content-Type: application/json`")


def write_routes(graph: tkg.Graph, settings: tkg.Settings) -> APIRouter:
    router = APIRouter()
    options = tkg.SourceOptions(zone=graph.zone)
    json = Depends(_require_json)
    analyzing, writing = Queue(1).turn, Queue(1).turn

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
        """Correct the graph. One that contradicts earlier corrections, or names an old `version`, is a 409."""
        return correction.apply(graph)

    @router.delete("/corrections/{id:path}", dependencies=[writing])
    def undo(id: Annotated[str, Path(examples=["qinglan-1#c1"])]) -> Corrected:
        """Take back a correction."""
        return graph.undo_correction(id)

    @router.delete("/documents/{id:path}", dependencies=[writing])
    def delete(id: Annotated[str, Path(examples=["qinglan-1"])]) -> Deleted:
        """Delete an article for good, with all that came from it, as when it is retracted."""
        graph.delete(id)
        return Deleted(deleted=id)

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
    # An article without an id of its own may turn out to be one that is stored under another.
    for number, receipt in enumerate([receipt for receipt in receipts if receipt.id], 1):
        receipt.id = counts.stored_as.get(f"item {number}", receipt.id)
    failed = counts.failed + len(errors)
    return Ingested(new=counts.new, revised=counts.revised, unchanged=counts.unchanged, failed=failed, items=receipts)
