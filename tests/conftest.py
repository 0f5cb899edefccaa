"""Fixtures that run a test on both databases.

The embedded database is always tested. Neo4j is tested when TKG_TEST_NEO4J holds the address of a server that has been
set aside for it (see docs/deploy.md); where CI is set, its absence is a failure.
"""

import os

import pytest

from tkg.graph import connect

MARK = "TkgTestDatabase"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """The tests that use Neo4j share one database, so `pytest -n 2 --dist loadgroup` must give them to one process."""
    if config.pluginmanager.hasplugin("xdist"):
        for item in items:
            parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
            names = [*item.fixturenames, *(value for value in parameters if isinstance(value, str))]
            if any(name == "neo4j" or name.startswith("neo4j_") for name in names):
                item.add_marker(pytest.mark.xdist_group("neo4j"))


@pytest.fixture(scope="session")
def neo4j_driver():
    address = os.environ.get("TKG_TEST_NEO4J")
    if not address:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("TKG_TEST_NEO4J names no Neo4j server")
    from neo4j import GraphDatabase

    auth = os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ.get("NEO4J_PASSWORD", "")
    with GraphDatabase.driver(address, auth=auth) as driver:
        yield driver


@pytest.fixture(scope="session")
def neo4j_query(neo4j_driver):
    """Runs any statement on the test server, which it first claims: only an empty database is ever claimed."""

    def run(query, **parameters):
        with neo4j_driver.session(database=os.environ.get("NEO4J_DATABASE")) as session:
            return session.run(query, parameters).values()

    # A constraint marks the database, since a node would show in the tests' own counts.
    if [MARK] not in run("SHOW CONSTRAINTS YIELD name"):
        if run("MATCH (n) RETURN 1 LIMIT 1"):
            pytest.fail(
                "TKG_TEST_NEO4J names a database that holds data; the tests would erase it, so give an empty one"
            )
        run(f"CREATE CONSTRAINT {MARK} FOR (n:{MARK}) REQUIRE n.id IS UNIQUE")
    return run


@pytest.fixture
def neo4j_address(neo4j_query):
    """The address of a Neo4j database with nothing in it."""
    neo4j_query("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 1000 ROWS")
    return os.environ["TKG_TEST_NEO4J"]


@pytest.fixture(params=["embedded", "neo4j"])
def address(request, tmp_path):
    """What to give as `--db`; no graph is there yet."""
    return str(tmp_path / "tkg.db") if request.param == "embedded" else request.getfixturevalue("neo4j_address")


@pytest.fixture
def db(address):
    """An empty graph."""
    with connect(address, create=True) as database:
        yield database
