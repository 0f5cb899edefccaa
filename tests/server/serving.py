"""A real `tkg serve`, on a free port of loopback."""

from contextlib import contextmanager
from urllib.parse import quote

import httpx

from tests.running import TKG, started

QUAKE = "青岚县地震"


@contextmanager
def serving(db, *options):
    """Gives a client of the server, with the server's process as `.process`."""
    with started(*TKG, "serve", "--db", db, "--port", "0", *options) as process:
        line = process.stderr.readline()
        assert line.startswith("serving on "), line + process.stderr.read()
        with httpx.Client(base_url=line.split()[-1], timeout=120, trust_env=False) as client:
            client.process = process
            yield client


def route(collection, id):
    return f"/{collection}/{quote(id, safe='')}"


def refusal(response):
    """The status and the message of a response that must be a JSON error."""
    assert response.headers["content-type"] == "application/json"
    assert list(response.json()) == ["detail"]
    return response.status_code, response.json()["detail"]
