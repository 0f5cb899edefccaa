"""The whole training of the default model: a teacher, its labels for unlabelled news, a student, and its tuning."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import accumulate, takewhile
from pathlib import Path
from zlib import crc32

from tkg.errors import InputError, UsageError
from tkg.events.models import Model, is_model, load_model, write_manifest
from tkg.events.neural.student import StudentReader
from tkg.records import Document
from tkg.sources import Reject, SourceOptions, read
from tkg.training.corpus import Labelled, is_held_apart, read_corpus
from tkg.training.held_apart import Figures, finish_model
from tkg.training.neural import Course
from tkg.training.neural.fitting import CHECKPOINT_FILE
from tkg.training.neural.labelling import label, most_useful_first, read_shards
from tkg.training.neural.lessons import Lesson, lesson_from_labels
from tkg.training.neural.student import train_student, tune_student
from tkg.training.neural.teacher import TeacherReader, train_teacher
from tkg.training.references import fit_references
from tkg.training.standoff import read_labels
from tkg.training.train import fit_model

log = logging.getLogger(__name__)


def run_course(
    corpora: Sequence[str | Path],
    news: Sequence[str | Path],
    out: Path,
    course: Course,
    extra: Sequence[str | Path] = (),
) -> dict[tuple[str, str], Figures]:
    """Write model folders into `out`: `teacher` and, if there is news, `features` and `student`.

    With `extra` label files, or a student to start from, the student ends by tuning on all that is labelled.
    Run again, it goes on where it was.
    Returns each model's figures on the corpora's held-apart documents, with given and with found triggers.
    """
    corpus, items = [labelled for path in corpora for labelled in read_corpus(path)], _read_news(news)
    more = [labelled for path in extra for labelled in read_labels(path, items)]
    (training, held), (more_training, more_held) = _split(corpus), _split(more)
    if len(held) < 2 or not any(labelled.relations for labelled in training):
        raise InputError(
            f"{len(corpus)} labelled documents are too few: a seventh, chosen by id, is held apart and must be "
            "at least two, and the rest must hold a pair of events"
        )
    if more and not (news or course.student):
        raise UsageError("extra labels are for a student: give news to teach one with, or a student to start from")
    start = _student(course.student) if course.student else None
    lessons = [lesson_from_labels(labelled) for labelled in training]
    references = start.references if start else fit_references(training)
    recipe: dict[str, object] = {"corpora": _digest([labelled.record for labelled in corpus])}
    figures: dict[tuple[str, str], Figures] = {}

    def finish(folder: Path, also_held: Sequence[Labelled] = more_held) -> None:
        (folder / CHECKPOINT_FILE).unlink(missing_ok=True)
        references.save(folder)
        figures.update({(folder.name, name): found for name, found in finish_model(folder, held, also_held).items()})

    if not start:
        recipe |= {"encoder": course.encoder, "passes": course.teacher_passes}
        if _is_due(out / "teacher", recipe):
            log.info("tuning the teacher on %d documents", len(training))
            train_teacher(lessons, course.encoder, course.teacher_passes, out / "teacher")
            write_manifest(out / "teacher", "teacher")
        finish(out / "teacher", ())
        if not news:
            return figures

        if _is_due(out / "features", recipe):
            log.info("fitting the feature model")
            fit_model(training).save(out / "features")

        unlabelled = _choose(items, corpus + more_held, training, course.characters)
        recipe["news"] = _digest([asdict(document) for document in unlabelled])
        start = _distil(lessons, unlabelled, course, recipe, out, "untuned" if more else "student")
        if more:
            finish(start.folder)
    if more or course.student:
        recipe |= {"extra": _digest([labelled.record for labelled in more]), "tuning passes": course.tuning_passes}
        if _is_due(out / "student", recipe | {"student": start.name}):
            log.info("tuning the student on %d documents", len(training) + len(more_training))
            lessons += map(lesson_from_labels, more_training)
            tune_student(StudentReader.load(start.folder), lessons, course.tuning_passes, out / "student")
            write_manifest(out / "student", "student")
    finish(out / "student")
    return figures


def _distil(
    lessons: Sequence[Lesson], news: Sequence[Document], course: Course, recipe: dict[str, object], out: Path, name: str
) -> Model:
    teacher = TeacherReader.load(out / "teacher")
    _is_due(out / "labels", recipe)
    label(teacher, load_model(out / "features").reader, news, out / "labels")
    if _is_due(out / name, recipe | {"student passes": course.student_passes}):
        log.info("training the student")
        taught = [lesson for _, lesson in read_shards(out / "labels")]
        train_student(teacher, _with_states(teacher, lessons), taught, course.student_passes, out / name)
        write_manifest(out / name, "student")
    return Model(out / name)


def _student(name_or_folder: str) -> Model:
    model = load_model(name_or_folder)
    if model.kind != "student":
        raise UsageError(f"{name_or_folder} is a {model.kind} model, and only a student can be tuned")
    return model


def _split(corpus: Sequence[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    """Those to train on, and those held apart."""
    return (
        [labelled for labelled in corpus if not is_held_apart(labelled.document.id)],
        [labelled for labelled in corpus if is_held_apart(labelled.document.id)],
    )


def _read_news(news: Sequence[str | Path]) -> list[Document]:
    items = []
    for item in read(news, SourceOptions()):
        if isinstance(item, Reject):
            raise InputError(str(item))
        items.append(item)
    return items


def _choose(
    news: Sequence[Document], barred: Sequence[Labelled], training: Sequence[Labelled], characters: int
) -> list[Document]:
    """Labelled documents may lie in the news too, and the held-apart ones must not reach the student that way."""
    known = {key for labelled in barred for key in (labelled.document.id, labelled.document.text)}
    items = [item for item in news if item.id not in known and item.text not in known]
    ranked = most_useful_first(items, [labelled.document for labelled in training])
    within = takewhile(lambda total: total <= characters, accumulate(len(item.text) for item in ranked))
    return ranked[: len(list(within))]


def _with_states(teacher: TeacherReader, lessons: Sequence[Lesson]) -> list[Lesson]:
    return [replace(lesson, states=teacher.encode(lesson.scene.layout).astype("float16")) for lesson in lessons]


def _digest(records: object) -> int:
    return crc32(json.dumps(records).encode())


def _is_due(folder: Path, recipe: dict[str, object]) -> bool:
    """Claim a folder for this run, and say whether its model is still to be made.

    Work that was begun from other data or options must not be taken for this run's.
    """
    path, text = folder / "recipe.txt", json.dumps(recipe)
    if path.exists() and path.read_text(encoding="utf-8") != text:
        raise UsageError(f"{folder} was begun with other data or options: remove it, or choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return not is_model(folder)
