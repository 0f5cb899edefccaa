import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tkg.sources import SourceOptions, read


@pytest.fixture
def load(tmp_path):
    """Save `content` under `name` and read it."""

    def load(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read(path, SourceOptions(**options)))

    return load


@pytest.fixture
def rss():
    def rss(*items, home="https://bay.example/", encoding="utf-8"):
        lines = "".join(f"<item>{item}</item>\n" for item in items)
        return (
            f'<?xml version="1.0" encoding="{encoding}"?>\n'
            '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">\n'
            f"<channel><title>海湾日报</title><link>{home}</link>\n{lines}</channel></rss>\n"
        )

    return rss


class Site:
    """A server on loopback. A route is a body, a (status, headers, body), or a function of the request giving one."""

    def __init__(self):
        self.routes = {}
        self.requests = []
        self.released = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(self)
                answer = site.routes.get(self.path, (404, {}, ""))
                answer = answer(self) if callable(answer) else answer
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode() if isinstance(body, str) else body)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def hits(self, path):
        return sum(request.path == path for request in self.requests)

    def once_released(self, answer):
        return lambda _: self.released.wait(30) and answer


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr("tkg.sources.fetching.BACK_OFF", (0.01, 0.02))
    monkeypatch.setenv("no_proxy", "*")
    site = Site()
    threading.Thread(target=site.server.serve_forever, args=(0.01,), daemon=True).start()
    yield site
    site.released.set()
    site.server.shutdown()
    site.server.server_close()
