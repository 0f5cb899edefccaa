"""The whole training of the default model: a teacher, its labels for unlabelled news, and a student."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import accumulate, takewhile
from pathlib import Path
from zlib import crc32

from tkg.errors import InputError, UsageError
from tkg.models import is_model, load_model, write_manifest
from tkg.records import Document
from tkg.sources import Reject, SourceOptions, read
from tkg.teaching import Course
from tkg.teaching.fitting import CHECKPOINT_FILE
from tkg.teaching.labelling import label, most_useful_first, read_shards
from tkg.teaching.lessons import Lesson, lesson_from_labels
from tkg.teaching.student import train_student
from tkg.teaching.teacher import TeacherReader, train_teacher
from tkg.training.corpus import Labelled, is_held_apart, read_corpus
from tkg.training.held_apart import Figures, finish_model
from tkg.training.train import fit_model

log = logging.getLogger(__name__)


def run_course(
    corpora: Sequence[str | Path], news: Sequence[str | Path], out: Path, course: Course
) -> dict[tuple[str, str], Figures]:
    """Write the model folder `out/teacher` and, if there is news, `features`, `student` and `accurate` beside it.

    Run again, it goes on where it was.
    Returns each model's figures on the held-apart documents, with given and with found triggers.
    """
    corpus = [labelled for path in corpora for labelled in read_corpus(path)]
    held = [labelled for labelled in corpus if is_held_apart(labelled.document.id)]
    training = [labelled for labelled in corpus if not is_held_apart(labelled.document.id)]
    if len(held) < 2 or not any(labelled.relations for labelled in training):
        raise InputError(
            f"{len(corpus)} labelled documents are too few: a seventh, chosen by id, is held apart and must be "
            "at least two, and the rest must hold a pair of events"
        )
    lessons = [lesson_from_labels(labelled) for labelled in training]
    unlabelled = _choose(news, corpus, training, course.characters)
    recipe = {
        "encoder": course.encoder,
        "passes": course.teacher_passes,
        "corpora": _digest([c.record for c in corpus]),
    }

    teacher_folder, labels_folder, student_folder = out / "teacher", out / "labels", out / "student"
    _claim(teacher_folder, recipe)
    if not is_model(teacher_folder):
        log.info("tuning the teacher on %d documents", len(training))
        train_teacher(lessons, course.encoder, course.teacher_passes, teacher_folder)
        write_manifest(teacher_folder, "teacher")
    figures = _finished(teacher_folder, training, held)
    if not news:
        return figures

    adviser_folder = out / "features"
    _claim(adviser_folder, recipe)
    if not is_model(adviser_folder):
        log.info("fitting the feature model")
        fit_model(training).save(adviser_folder)

    teacher = TeacherReader.load(teacher_folder)
    recipe["news"] = _digest([asdict(document) for document in unlabelled])
    _claim(labels_folder, recipe)
    label(teacher, load_model(adviser_folder).reader, unlabelled, labels_folder)
    _claim(student_folder, recipe | {"student passes": course.student_passes})
    if not is_model(student_folder):
        log.info("training the student")
        taught = [lesson for _, lesson in read_shards(labels_folder)]
        train_student(teacher, _with_states(teacher, lessons), taught, course.student_passes, student_folder)
        write_manifest(student_folder, "student")
    figures |= _finished(student_folder, training, held)

    blend_folder = out / "accurate"
    blend_folder.mkdir(exist_ok=True)
    write_manifest(blend_folder, "blend")
    return figures | _finished(blend_folder, training, held)


def _finished(folder: Path, training: Sequence[Labelled], held: Sequence[Labelled]) -> dict[tuple[str, str], Figures]:
    (folder / CHECKPOINT_FILE).unlink(missing_ok=True)
    return {(folder.name, setting): figures for setting, figures in finish_model(folder, training, held).items()}


def _choose(
    news: Sequence[str | Path], corpus: Sequence[Labelled], training: Sequence[Labelled], characters: int
) -> list[Document]:
    """Labelled documents may lie in the news too, and the held-apart ones must not reach the student that way."""
    known = {key for labelled in corpus for key in (labelled.document.id, labelled.document.text)}
    items = []
    for item in read(news, SourceOptions()):
        if isinstance(item, Reject):
            raise InputError(str(item))
        if item.id not in known and item.text not in known:
            items.append(item)
    ranked = most_useful_first(items, [labelled.document for labelled in training])
    within = takewhile(lambda total: total <= characters, accumulate(len(item.text) for item in ranked))
    return ranked[: len(list(within))]


def _with_states(teacher: TeacherReader, lessons: Sequence[Lesson]) -> list[Lesson]:
    return [replace(lesson, states=teacher.encode(lesson.scene.layout).astype("float16")) for lesson in lessons]


def _digest(records: object) -> int:
    return crc32(json.dumps(records).encode())


def _claim(folder: Path, recipe: dict[str, object]) -> None:
    """Work that was begun from other data or options must not be taken for this run's."""
    path, text = folder / "recipe.txt", json.dumps(recipe)
    if path.exists() and path.read_text(encoding="utf-8") != text:
        raise UsageError(f"{folder} was begun with other data or options: remove it, or choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
