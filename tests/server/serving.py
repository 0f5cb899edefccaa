"""A real `tkg serve`, on a free port of loopback."""

from contextlib import contextmanager
from urllib.parse import quote

import httpx

from tests.running import ROOT, TKG, started

NEWSROOM = ROOT / "examples" / "newsroom.jsonl"
QUAKE = "青岚县地震"
BLAST = "恒源化工厂爆炸"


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
    assert set(response.json()) <= {"detail", "suggestions", "corrections", "code"}
    return response.status_code, response.json()["detail"]
