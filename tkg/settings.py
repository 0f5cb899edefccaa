"""The choices that decide what an analysis says."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from tkg.errors import UsageError
from tkg.events.models import load_model
from tkg.records import Inference, ReferenceMethod

if TYPE_CHECKING:
    from tkg.pipeline import Analyzer


@dataclass(frozen=True, slots=True)
class Settings:
    """A bad value is refused here, before any work starts."""

    model: str | Path | None = None
    """The name of a shipped model, or a model folder; None is the default model."""
    reference: ReferenceMethod = "dynamic"
    """What a relative time is counted from."""
    inference: Inference = "full"
    without: tuple[str, ...] = ()
    """Ordering rules to leave out."""
    effort: int = 1
    """The solver's budget for a document, as a multiple of the default."""

    def __post_init__(self) -> None:
        if not isinstance(self.model, str | Path | None):
            raise UsageError(f"model must be a name or a path, not {self.model!r}")
        if not isinstance(self.without, Iterable):
            raise UsageError(f"without must be the names of rules, not {self.without!r}")
        object.__setattr__(self, "without", (self.without,) if isinstance(self.without, str) else tuple(self.without))
        # The defaults need no check, which spares the writing process the import of every stage.
        if any(getattr(self, field.name) != field.default for field in fields(self)):
            load_model(self.model)
            new_analyzer(self)


def new_analyzer(settings: Settings) -> "Analyzer":
    from tkg.pipeline import Analyzer

    return Analyzer(settings.model, settings.reference, settings.inference, settings.without, settings.effort)
