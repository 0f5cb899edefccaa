import inspect
from pathlib import Path
from typing import get_type_hints

import numpy
import pytest

import tkg
from tkg.api.arguments import Location, guarded
from tkg.errors import UsageError
from tkg.records import Status


@guarded
def call(name: str = "", *, count: int | None = None, status: Status = "past", ids: list[str] = [], db: Location = ""):  # noqa: B006
    return "called"


@pytest.mark.parametrize("given", [{"name": "地震"}, {"count": numpy.int64(3)}, {"ids": ["a"]}, {"db": Path("a")}])
def test_what_an_annotation_allows_is_taken(given):
    assert call(**given) == "called"


@pytest.mark.parametrize(
    "given", [{"name": b"a"}, {"name": "\udcb5"}, {"count": "3"}, {"status": "soon"}, {"ids": [1]}, {"db": "a\0"}]
)
def test_all_else_is_refused_by_name(given):
    with pytest.raises(UsageError, match=f"^{next(iter(given))} must be"):
        call(**given)


def test_every_public_arguments_annotation_resolves():
    methods = [member for name, member in inspect.getmembers(tkg.Graph, inspect.isfunction) if name[0] != "_"]
    for function in (*methods, tkg.open_graph, tkg.analyze, tkg.analyze_all):
        plain = inspect.unwrap(function)
        holder = type("Arguments", (), {"__annotations__": dict(plain.__annotations__, **{"return": None})})
        assert get_type_hints(holder, plain.__globals__, {})
