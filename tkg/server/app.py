"""The HTTP application: the routes that read, the page, and the guard around them all."""

import pathlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from anyio.to_thread import current_default_thread_limiter
from fastapi import APIRouter, Depends, FastAPI, Path, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import tkg
from tkg.api.questions import LIMIT
from tkg.errors import DatabaseError, NotFoundError
from tkg.questions.answers import Row
from tkg.server.errors import failure
from tkg.server.guard import PAGE_FILES, Guard
from tkg.server.posts import post_routes
from tkg.server.questions import Doc, Limit, Offset, Questions
from tkg.server.schemas import Analysis, Corrections, Failure, Health

_PAGE = pathlib.Path(__file__).with_name("page")

_THREADS = 8
"""Questions are bound by Python's one core. More threads would only make a commit wait for more readers."""


def create_app(graph: tkg.Graph, settings: tkg.Settings, *, host: str, token: str | None, rate: int) -> FastAPI:
    app = FastAPI(
        title="tkg",
        version=tkg.__version__,
        summary="What happened when, in Chinese news.",
        # FastAPI's viewers load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_with_few_threads,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": Failure}, "5XX": {"model": Failure}},
        exception_handlers={HTTPException: _on_failure, RequestValidationError: _on_failure},
    )
    app.add_middleware(Guard, host=host, token=token, rate=rate)
    # The guard checks the token; this only tells the readers of the OpenAPI document about it.
    bearer = [Depends(HTTPBearer(auto_error=False))] if token else []
    app.include_router(_read_routes(graph), dependencies=bearer)
    app.include_router(post_routes(graph, settings), dependencies=bearer)
    app.mount(PAGE_FILES, StaticFiles(directory=_PAGE))

    @app.get("/healthz")
    def health() -> Health:
        """Whether the database answers."""
        try:
            with suppress(NotFoundError):
                graph.document("")
        except DatabaseError:
            # Anyone may ask, so the database's path or address is left out.
            raise DatabaseError("the database does not answer") from None
        return Health(status="ok", version=tkg.__version__)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    return app


def _read_routes(graph: tkg.Graph) -> APIRouter:
    router = APIRouter()
    for question in Questions(graph).each():
        router.add_api_route(f"/{question.__name__}", question)

    @router.get("/documents/{id:path}", response_model=Analysis)
    def document(id: Annotated[str, Path(examples=["qinglan-1"])]) -> JSONResponse:
        """A stored article with its times, events and their order."""
        return JSONResponse(tkg.to_json(graph.document(id)))

    @router.get("/events/{id:path}")
    def event(id: Annotated[str, Path(description="In the address, # is %23.", examples=["qinglan-1#e1"])]) -> Row:
        """An event with all its reports."""
        return graph.event(id)

    @router.get("/corrections")
    def corrections(doc: Doc = None, limit: Limit = LIMIT, offset: Offset = 0) -> Corrections:
        """The corrections in force."""
        found, end = graph.corrections(doc), offset + limit
        return Corrections(items=found[offset:end], next_offset=end if end < len(found) else None)

    return router


@asynccontextmanager
async def _with_few_threads(app: FastAPI) -> AsyncIterator[None]:
    current_default_thread_limiter().total_tokens = _THREADS
    yield


async def _on_failure(request: Request, error: Exception) -> Response:
    return failure(error)
