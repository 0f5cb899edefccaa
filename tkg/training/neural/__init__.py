"""Tuning a pretrained encoder and teaching its skill to the small network. The modules need the `teacher` extra."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Course:
    """The defaults are those that the shipped model was trained with."""

    encoder: str = "google-bert/bert-base-chinese"
    """A BERT-like model: its name on Hugging Face, or a folder."""
    teacher_passes: int = 4
    characters: int = 1_820_000
    """How much of the news the teacher labels."""
    student_passes: int = 6
    student: str | None = None
    """A student to start from, by its name or folder. Then there is no teacher."""
    tuning_passes: int = 5
