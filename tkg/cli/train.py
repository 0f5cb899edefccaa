"""`tkg train` and `tkg evaluate`."""

from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg.cli.options import Json
from tkg.cli.terminal import print_json, tell
from tkg.cli.work_options import Effort

Corpora = Annotated[list[Path], Argument(metavar="CORPUS...", help="Labelled documents, as JSON Lines.")]


def train(
    corpora: Corpora,
    out: Annotated[Path, Option(metavar="DIR", help="The model folder to write.")],
    json: Json = False,
) -> None:
    """Fit the feature model on labelled corpora."""
    from tkg.training.train import STEPS, train

    step = count(1)
    model = train(corpora, out, progress=lambda name: tell(f"step {next(step)} of {STEPS}: {name}"))
    if json:
        print_json([{"model": model.name, "folder": str(out)}])
    else:
        print(f"{model.name} is in {out}; use it with --model")


def evaluate(
    corpora: Corpora,
    model: Annotated[
        str | None, Option(metavar="NAME|DIR", help="Score this model as it is, in place of cross-validating.")
    ] = None,
    folds: Annotated[int, Option(min=2, metavar="N", help="The parts of the cross-validation.")] = 5,
    held_apart: Annotated[bool, Option("--held-apart", help="Score only the fixed seventh of the documents.")] = False,
    predictions: Annotated[Path | None, Option(metavar="DIR", help="Also write the analyses here.")] = None,
    effort: Effort = 1,
    json: Json = False,
) -> None:
    """Measure accuracy on labelled corpora."""
    from tkg.training.evaluate import evaluate, render

    figures = evaluate(
        corpora, model=model, folds=folds, held_apart=held_apart, effort=effort, predictions=predictions, progress=tell
    )
    if json:
        print_json([figures])
    else:
        print(render(figures))
