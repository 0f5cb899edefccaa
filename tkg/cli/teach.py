"""`tkg teach`."""

import atexit
import gc
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg.cli.options import Json
from tkg.cli.tables import print_table
from tkg.cli.terminal import print_json
from tkg.errors import TkgError
from tkg.training.neural import DistillConfig

_USUAL = DistillConfig()


def teach(
    corpora: Annotated[list[Path], Argument(metavar="CORPUS...", help="Labelled documents, or gzipped label files.")],
    out: Annotated[Path, Option(metavar="DIR", help="Gets a folder for each model.")],
    news: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="Unlabelled news. Without it, only the teacher is trained.")
    ] = None,
    extra: Annotated[list[Path] | None, Option(metavar="FILE", help="More labels, for the student alone.")] = None,
    student: Annotated[str | None, Option(metavar="NAME|DIR", help="Only tune this student, with no teacher.")] = None,
    start: Annotated[str | None, Option(metavar="NAME|DIR", help="A student for the teacher to start from.")] = None,
    encoder: Annotated[str, Option(metavar="NAME|DIR", help="The pretrained encoder.")] = _USUAL.encoder,
    encoder_layers: Annotated[int, Option(min=1, help="How many of its layers are run.")] = _USUAL.encoder_layers,
    teacher_passes: Annotated[int, Option(min=1, help="Passes over the corpora.")] = _USUAL.teacher_epochs,
    characters: Annotated[int, Option(min=0, help="How much news the teacher labels.")] = _USUAL.characters,
    student_passes: Annotated[int, Option(min=1, help="Passes over all of it.")] = _USUAL.student_epochs,
    tuning_passes: Annotated[int, Option(min=1, help="Passes in the tuning.")] = _USUAL.tuning_epochs,
    json: Json = False,
) -> None:
    """Train a teacher on a pretrained encoder, and distil it. Run again, it goes on where it stopped."""
    if not all(map(find_spec, ("torch", "transformers", "onnx", "onnxscript"))):
        raise TkgError("teaching needs PyTorch, Transformers and ONNX: install tkg with its `teacher` extra")
    from tkg.training.neural.distill import distill

    # PyTorch's compiler prints a long report of leaks if its objects are not collected at exit.
    atexit.unregister(gc.freeze)
    config = DistillConfig(
        encoder, encoder_layers, teacher_passes, characters, student_passes, start, student, tuning_passes
    )
    figures = distill(corpora, news or [], out, config, extra or [])
    if json:
        print_json({"model": model, "setting": setting, **found} for (model, setting), found in figures.items())
    else:
        names = next(iter(figures.values()))
        rows = [[name, *(found[name] for found in figures.values())] for name in names]
        print_table(["held apart", *(", ".join(column) for column in figures)], rows)
