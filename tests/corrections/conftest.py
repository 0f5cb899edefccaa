"""Three reports of an earthquake in one cluster, and a fire. Each graph must be sound when its test ends."""

import shutil

import pytest

import tkg
from tests.corrections.newsroom import FIRE, OTHER, QUAKE, RESCUE, reports


def fill(graph):
    graph.ingest([QUAKE, OTHER, RESCUE, FIRE])
    assert reports(graph, "quake#e1") == {"quake#e1", "other#e1", "rescue#e1"}


@pytest.fixture(scope="session")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corrections")
    with tkg.open_graph(folder / "tkg.db") as graph:
        fill(graph)
    return folder


@pytest.fixture
def graph(filled, tmp_path):
    with tkg.open_graph(shutil.copytree(filled, tmp_path / "copy") / "tkg.db") as opened:
        yield opened
        assert opened.check() == []


@pytest.fixture
def either_graph(address):
    """On each database."""
    with tkg.open_graph(address) as opened:
        fill(opened)
        yield opened
        assert opened.check() == []
