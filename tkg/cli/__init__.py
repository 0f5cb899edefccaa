"""The `tkg` command. Only the module of the command that is run gets imported."""

import functools
import logging
import os
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from tkg import __version__
from tkg.cli.terminal import Messages, tell
from tkg.errors import NotFoundError, TkgError, UsageError
from tkg.garbage_collection import collect_rarely

COMMANDS = {
    "analyze": "analyze",
    "ingest": "ingest",
    "resolve": "ingest",
    "reanalyze": "ingest",
    "relink": "ingest",
    "timeline": "questions",
    "before": "questions",
    "after": "questions",
    "during": "questions",
    "ask": "questions",
    "why": "questions",
    "find": "questions",
    "search": "questions",
    "stories": "questions",
    "reports": "questions",
    "changes": "questions",
    "correct": "correct",
    "cypher": "inspect",
    "show": "inspect",
    "stats": "inspect",
    "check": "inspect",
    "delete": "backup",
    "export": "backup",
    "import": "backup",
    "train": "train",
    "evaluate": "train",
    "teach": "teach",
    "serve": "serve",
    "mcp": "serve",
}
"""Each command's module in this package, where it is the function of its name."""


def main() -> None:
    collect_rarely()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("tkg")
    log.handlers = [Messages()]
    log.setLevel(logging.INFO)
    log.propagate = False
    build([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)(prog_name="tkg")


def build(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in names:
        module = import_module(f"tkg.cli.{COMMANDS[name]}")
        app.command(name)(_guarded(getattr(module, "import_" if name == "import" else name)))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"tkg {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Read Chinese news into a consistent temporal graph, and ask it what happened when."""


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Turns every failure into one message and an exit code."""

    @functools.wraps(command)
    def guarded(**arguments: Any) -> None:
        try:
            try:
                command(**arguments)
            finally:
                sys.stdout.flush()
        except (typer.Exit, typer.BadParameter):
            raise
        except BrokenPipeError:
            _discard_output()
        except NotFoundError as error:
            _fail("\n".join([str(error), *_suggested(error)]))
        except TkgError as error:
            _fail(str(error), 2 if isinstance(error, UsageError) else 1)
        except OSError as error:
            _discard_output()
            _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        except Exception as error:
            if os.environ.get("TKG_DEBUG"):
                raise
            _fail(f"unexpected {type(error).__name__}: {error} (TKG_DEBUG=1 shows where)")

    return guarded


def _suggested(error: NotFoundError) -> list[str]:
    from tkg.cli.answers import describe

    return [f"did you mean: {describe(row)}" for row in error.suggestions]


def _discard_output() -> None:
    """What could not be written would fail again, loudly, when Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, code: int = 1) -> NoReturn:
    tell(f"error: {message}")
    raise typer.Exit(code)
