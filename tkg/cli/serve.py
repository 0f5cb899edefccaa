"""`tkg serve` and `tkg mcp`."""

from typing import Annotated

from typer import Option

from tkg.api.graph import open_graph
from tkg.cli.options import Db, Wait
from tkg.cli.terminal import tell
from tkg.cli.work_options import Model, Zone
from tkg.server.limits import RATE
from tkg.settings import Settings


def serve(
    db: Db = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Any address but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        Option("--token", envvar="TKG_TOKEN", metavar="TOKEN", help="What clients must send as a bearer token."),
    ] = None,
    rate: Annotated[int, Option(min=1, metavar="N", help="The most requests a minute from one address.")] = RATE,
    wait: Wait = 5,
    zone: Zone = None,
    model: Model = None,
) -> None:
    """Serve the graph over HTTP, with a page at /. An empty graph is made if there is none."""
    from tkg.server.app import create_app
    from tkg.server.listener import listen, run, url

    settings = Settings(model=model)
    with listen(host, port, token) as listener, open_graph(db, zone=zone, wait=wait) as graph:
        app = create_app(graph, settings, host=host, token=token, rate=rate)
        tell(f"serving on {url(listener)}")
        run(app, listener)


def mcp(db: Db = None) -> None:
    """Offer the questions as MCP tools, on standard input and output."""
    from tkg.server.tools import serve_stdio

    with open_graph(db, create=False) as graph:
        serve_stdio(graph)
