"""Model folders: the shipped ones by name, a user's by path."""

import hashlib
import json
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from tkg.errors import ModelError

if TYPE_CHECKING:
    from tkg.events.extraction import Reader
    from tkg.ordering import RuleWeights
    from tkg.times import ReferenceClassifier

Kind = Literal["features", "student", "teacher"]

FORMAT = 2
"""Format 1 differs only in the network's files, which `tkg.events.neural.format1` reads."""
SHIPPED = Path(__file__).parent.parent / "weights"
DEFAULT = "student"

_MANIFEST = "model.json"
_WEIGHT_SUFFIXES = {".json", ".onnx", ".safetensors"}


class Model:
    """A model folder. Each part is loaded when it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.format, self.kind = _read_manifest(folder / _MANIFEST)

    @cached_property
    def name(self) -> str:
        """The kind and a digest of the weights: two models share a name only if they are the same."""
        digest = hashlib.sha256()
        for path in sorted(self.folder.iterdir()):
            if path.suffix in _WEIGHT_SUFFIXES and path.is_file():
                # Git may change the line ends of a checked-out text file.
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
        return f"{self.kind}-{digest.hexdigest()[:10]}"

    @cached_property
    def reader(self) -> "Reader":
        # Each kind imports only the libraries that it needs.
        if self.kind == "features":
            from tkg.events.linear.model import FeatureReader

            return FeatureReader.load(self.folder)
        if self.kind == "student":
            from tkg.events.neural import format1, reader

            return format1.load_student(self.folder) if self.format == 1 else reader.NeuralReader.load(self.folder)
        try:
            # A teacher is a by-product of training, and its code lies there.
            return import_module("tkg.training.neural.teacher").load_teacher(self)
        except ModuleNotFoundError as error:
            raise ModelError(f"{self.folder} needs {error.name}: install tkg with its `teacher` extra") from error

    @cached_property
    def rules(self) -> "RuleWeights":
        from tkg.ordering import RuleWeights

        return RuleWeights.load(self.folder)

    @cached_property
    def references(self) -> "ReferenceClassifier":
        from tkg.times import ReferenceClassifier

        return ReferenceClassifier.load(self.folder)


def load_model(name_or_folder: str | Path | None = None) -> Model:
    """A shipped model by its name, or the model in a folder. `./features` means a folder of that name."""
    chosen = DEFAULT if name_or_folder is None else name_or_folder
    shipped = sorted(path.parent.name for path in SHIPPED.glob(f"*/{_MANIFEST}"))
    if chosen in shipped:
        return Model(SHIPPED / chosen)
    if not Path(chosen).is_dir():
        raise ModelError(f"{chosen}: no such model folder, nor a shipped model ({', '.join(shipped)})")
    return Model(Path(chosen))


def is_model(folder: Path) -> bool:
    return (folder / _MANIFEST).exists()


def write_manifest(folder: Path, kind: Kind) -> None:
    (folder / _MANIFEST).write_text(json.dumps({"format": FORMAT, "kind": kind}) + "\n", encoding="utf-8")


def _read_manifest(path: Path) -> tuple[int, Kind]:
    try:
        manifest = json.loads(path.read_bytes())
        version, kind = manifest["format"], manifest["kind"]
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}; `tkg train` writes a model folder") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path}: not a JSON object with `format` and `kind`") from error
    if version not in (1, FORMAT):
        raise ModelError(f"{path}: the model has format {version}, and this tkg reads formats 1 and {FORMAT}")
    if kind not in get_args(Kind):
        raise ModelError(f"{path}: the kind {kind!r} is none of {', '.join(get_args(Kind))}")
    return version, kind
