import socket
import threading

import httpx
import pytest

from tkg.sources import read
from tkg.sources.proxies import proxy_for


@pytest.fixture
def environment(monkeypatch):
    for name in "http_proxy", "https_proxy", "all_proxy", "no_proxy":
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return monkeypatch


@pytest.mark.parametrize(
    ("address", "direct"),
    [
        ("http://bay.example/", True),
        ("http://news.bay.example/", True),
        ("http://ebay.example/", False),
        ("http://hill.example:8080/", True),
        ("http://hill.example/", False),
        ("http://192.0.2.7/", True),
        ("http://[2001:db8::7]/", True),
        ("http://[2001:db9::7]/", False),
    ],
)
def test_no_proxy(environment, address, direct):
    environment.setenv("ALL_PROXY", "proxy.example:3128")
    environment.setenv("NO_PROXY", ".bay.example, hill.example:8080,192.0.2.0/24,2001:db8::/32,[::1]")
    assert proxy_for(httpx.URL(address)) == (None if direct else "http://proxy.example:3128")


def test_an_ipv6_range_in_no_proxy_breaks_no_fetch(site, rss, environment):
    environment.setenv("NO_PROXY", "fd00::/8")
    site.routes["/feed"] = rss("<title>雾散了</title>")
    assert [each.text for each in read(f"{site.url}/feed")] == ["雾散了"]


def test_a_socks_proxy(rss, environment):
    feed = rss("<title>雾散了</title>").encode()

    def serve():
        with server.accept()[0] as client:
            for answer in b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6), b"HTTP/1.0 200 OK\r\n\r\n" + feed:
                client.recv(4096)
                client.sendall(answer)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        port = server.getsockname()[1]
        environment.setenv("ALL_PROXY", f"socks5://127.0.0.1:{port}")
        assert [each.text for each in read(f"http://127.0.0.1:{port}/feed")] == ["雾散了"]


def test_an_unknown_kind_of_proxy_is_named_without_its_password(site, environment):
    environment.setenv("ALL_PROXY", site.url.replace("http://", "socks4://reader:word@"))
    [reject] = read(f"{site.url}/feed")
    assert reject.reason.startswith("the proxy socks4://127.0.0.1")
