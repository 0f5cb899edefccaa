import pytest

import tkg
from tests.running import EXAMPLE
from tests.server.serving import NEWSROOM, serving


@pytest.fixture(scope="session")
def graph_path(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "tkg.db"


@pytest.fixture(scope="session")
def graph(graph_path):
    """Both files of example news, opened beside the server."""
    with tkg.open_graph(graph_path) as graph:
        graph.ingest([EXAMPLE, NEWSROOM])
        yield graph


@pytest.fixture(scope="session")
def shared_server(graph, graph_path):
    with serving(graph_path, "--wait", "0.2") as client:
        yield client


@pytest.fixture
def server(shared_server, graph):
    """A client of a server on the example news. What a test adds or corrects is taken back after it."""

    def ids():
        return {row["id"] for row in graph.cypher("MATCH (d:Document) RETURN d.id AS id")}

    before = ids()
    yield shared_server
    for correction in reversed(graph.corrections()):
        graph.undo_correction(correction.id)
    if added := ids() - before:
        graph.delete(added)


@pytest.fixture(scope="session")
def locked_server(graph, graph_path):
    """The same graph, behind the token `sesame`."""
    with serving(graph_path, "--token", "sesame") as client:
        yield client
