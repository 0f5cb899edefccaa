"""The HTTP application: the routes, MCP and the page, with the guard around them all."""

from collections import Counter
from contextlib import suppress

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.exceptions import HTTPException

import tkg
from tkg.errors import DatabaseError, NotFoundError, UsageError
from tkg.server.errors import failure
from tkg.server.guard import PAGE_FILES, Guard
from tkg.server.locales import PAGE, catalogue
from tkg.server.queues import Queue
from tkg.server.read_routes import read_routes
from tkg.server.schemas import Failure, Health
from tkg.server.tools import create_tools
from tkg.server.write_routes import write_routes

_READERS = 8
"""Questions are bound by Python's one core. More at once would only make a commit wait for more readers."""


def create_app(graph: tkg.Graph, settings: tkg.Settings, *, host: str, token: str | None, rate: int) -> FastAPI:
    reading = Queue(_READERS)
    # No tool keeps state, so any server of the same graph can take any call. The guard checks hosts and origins.
    mcp = StreamableHTTPSessionManager(create_tools(graph, reading.waiting), json_response=True, stateless=True)
    app = FastAPI(
        title="tkg",
        version=tkg.__version__,
        summary="What happened when, in Chinese news.",
        # FastAPI's viewers load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lambda app: mcp.run(),
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": Failure}, "5XX": {"model": Failure}},
        exception_handlers={HTTPException: _on_failure, RequestValidationError: _on_failure},
    )
    app.add_middleware(Guard, host=host, token=token, rate=rate)
    # The guard checks the token; HTTPBearer only tells the readers of the OpenAPI document about it.
    checks = [Depends(_check_parameter_names), *([Depends(HTTPBearer(auto_error=False))] if token else [])]
    app.include_router(read_routes(graph), dependencies=[*checks, reading.turn])
    app.include_router(write_routes(graph, settings), dependencies=checks)
    app.add_route("/mcp", StreamableHTTPASGIApp(mcp))  # type: ignore[arg-type]
    app.add_api_route(f"{PAGE_FILES}/locales/{{language}}.json", catalogue, include_in_schema=False)
    app.mount(PAGE_FILES, StaticFiles(directory=PAGE))

    @app.get("/healthz")
    def health() -> Health:
        """Whether the database answers. It waits for no writer and for no question."""
        try:
            with suppress(NotFoundError):
                graph.version("")
        except DatabaseError:
            # Anyone may ask, so the database's path or address is left out.
            raise DatabaseError("the database does not answer") from None
        return Health(status="ok", version=tkg.__version__)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(PAGE / "index.html")

    return app


async def _check_parameter_names(request: Request) -> None:
    """Refuse a query parameter that the route's OpenAPI entry lacks, or that comes twice. FastAPI would ignore it."""
    operation = request.app.openapi()["paths"][request.scope["route"].path_format][request.method.lower()]
    known = [parameter["name"] for parameter in operation.get("parameters", ()) if parameter["in"] == "query"]
    for name, count in Counter(name for name, _ in request.query_params.multi_items()).items():
        if name not in known:
            raise UsageError(f"{name}: unknown parameter; this route takes {', '.join(known) or 'none'}")
        if count > 1:
            raise UsageError(f"{name}: give it once")


async def _on_failure(request: Request, error: Exception) -> Response:
    return failure(error)
