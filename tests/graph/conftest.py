import pytest

from tkg.graph import documents


@pytest.fixture
def store(db):
    """Stores analyses in one transaction."""
    return lambda *analyses: db.write(lambda tx: documents.store(tx, analyses))


@pytest.fixture
def tamper(db):
    """Runs a statement that writes, as a user might from outside."""
    return lambda statement: db.write(lambda tx: tx.execute(statement, {}))
