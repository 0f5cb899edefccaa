import pytest

import tkg
from tests.corrections.newsroom import FIRE, OTHER, QUAKE, RESCUE, reports


@pytest.fixture
def graph(address):
    """Three reports of an earthquake in one cluster, and a fire. It must be sound when the test ends."""
    with tkg.open_graph(address) as opened:
        opened.ingest([QUAKE, OTHER, RESCUE, FIRE])
        assert reports(opened, "quake#e1") == {"quake#e1", "other#e1", "rescue#e1"}
        yield opened
        assert opened.check() == []
