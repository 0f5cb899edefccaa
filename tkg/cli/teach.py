"""`tkg teach`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg.cli.options import Json
from tkg.cli.tables import print_table
from tkg.cli.terminal import print_json
from tkg.errors import TkgError
from tkg.training.neural import Course

_USUAL = Course()


def teach(
    corpora: Annotated[list[Path], Argument(metavar="CORPUS...", help="Labelled documents, as JSON Lines.")],
    out: Annotated[Path, Option(metavar="DIR", help="Gets a folder for each model.")],
    news: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="Unlabelled news. Without it, only the teacher is trained.")
    ] = None,
    extra: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A gzipped label file that the student is tuned on at the end.")
    ] = None,
    student: Annotated[str | None, Option(metavar="NAME|DIR", help="Only tune this student, with no teacher.")] = None,
    encoder: Annotated[str, Option(metavar="NAME|DIR", help="The pretrained encoder.")] = _USUAL.encoder,
    teacher_passes: Annotated[int, Option(min=1, help="Passes over the corpora.")] = _USUAL.teacher_passes,
    characters: Annotated[int, Option(min=0, help="How much news the teacher labels.")] = _USUAL.characters,
    student_passes: Annotated[int, Option(min=1, help="Passes over all of it.")] = _USUAL.student_passes,
    tuning_passes: Annotated[int, Option(min=1, help="Passes in the tuning.")] = _USUAL.tuning_passes,
    json: Json = False,
) -> None:
    """Tune a pretrained encoder, and teach a small model from it. Run again, it goes on where it stopped."""
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise TkgError("teaching needs PyTorch, Transformers and ONNX: install tkg with its `teacher` extra")
    from tkg.training.neural.course import run_course

    course = Course(encoder, teacher_passes, characters, student_passes, student, tuning_passes)
    figures = run_course(corpora, news or [], out, course, extra or [])
    if json:
        print_json({"model": model, "setting": setting, **found} for (model, setting), found in figures.items())
    else:
        names = next(iter(figures.values()))
        rows = [[name, *(found[name] for found in figures.values())] for name in names]
        print_table(["held apart", *(", ".join(column) for column in figures)], rows)
