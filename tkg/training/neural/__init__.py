"""Trains the default model: a teacher that reads a pretrained encoder, and a student distilled from it.

The modules need the `teacher` extra.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DistillConfig:
    """The defaults are those that the shipped model was trained with."""

    encoder: str = "google-bert/bert-base-chinese"
    """A BERT-like model: its name on Hugging Face, or a folder."""
    encoder_layers: int = 8
    teacher_epochs: int = 7
    characters: int = 375_000
    """How much of the news the teacher labels."""
    student_epochs: int = 5
    start: str | None = None
    """A student, by its name or folder, whose weights the teacher starts from."""
    student: str | None = None
    """A student to tune on the labels alone. Then there is no teacher."""
    tuning_epochs: int = 5
