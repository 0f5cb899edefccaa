"""Training examples: a document with the probabilities that the network should give for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tkg.events.extraction import LONGEST_HEADLINE
from tkg.events.neural.batches import ARGUMENT_OFFSETS, EventWindow
from tkg.events.neural.config import BEGINS, INSIDE, OUTSIDE
from tkg.events.neural.features import DocumentFeatures
from tkg.events.neural.network import EXTENTS
from tkg.events.neural.reader import NeuralReader
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES, Event, Span, Time
from tkg.times import find_times
from tkg.training.corpus import Labelled, Place

_NOT_KNOWN = -1


@dataclass(frozen=True, slots=True)
class Example:
    window: EventWindow
    targets: dict[str, np.ndarray]
    """Probabilities in the shape of each of the network's outputs. A choice that is not known has zeros."""
    teacher_states: np.ndarray | None = None
    """For a student: the teacher's state of each character."""
    pretrained: np.ndarray | None = None
    """For a teacher: the pretrained encoder's vector of each character."""

    def __len__(self) -> int:
        return len(self.window.document.text)

    @property
    def marks_arguments(self) -> bool:
        return "arguments" in self.targets and bool(self.targets["arguments"].any())


def example_from_labels(labelled: Labelled) -> Example:
    """The network sees the times that the normalizer finds, as it will in use, and not the labelled ones."""
    document = labelled.document
    features = DocumentFeatures.of(document, find_times(document.text, document.published))
    headline = [one for one in labelled.title_events or () if one.end <= LONGEST_HEADLINE]
    spans = [(one.start, one.end) for one in headline]
    spans += [(features.body + event.start, features.body + event.end) for event in labelled.events]
    window = EventWindow.of(features, spans)
    tags = _tags(len(features.text), spans)
    if labelled.title_events is None:
        tags[: features.body] = _NOT_KNOWN

    # A headline's event has the labels of the event that it repeats, except for its arguments.
    by_id = {event.id: event for event in labelled.events}
    events = [by_id.get(one.same_as or "") for one in headline] + list(labelled.events)
    links = {None: 0} | {time.id: _link(time, features.times) for time in labelled.times}
    choices = np.full((len(events), 4), _NOT_KNOWN)
    edges = np.full((len(events), 2 * len(ROLES)), _NOT_KNOWN)
    for at, event in enumerate(events):
        if event:
            extent = _extent(labelled.places[event.id]) if labelled.places else _NOT_KNOWN
            choices[at] = EVENT_TYPES.index(event.type), STATUSES.index(event.status), links[event.linked_time], extent
            if at >= len(headline) and labelled.has_arguments:
                edges[at] = _argument_edges(event)
    order, same = np.full((2, len(window.pairs)), _NOT_KNOWN)
    for at, (first, second) in enumerate(window.pairs.tolist()):
        a, b = events[first], events[second]
        if second >= len(headline) and b:
            same[at] = a is not None and (a.same_as or a.id) == (b.same_as or b.id)
            if first >= len(headline) and a:
                order[at] = LABELS.index(labelled.relations[a.id, b.id])
    targets = {
        "tags": _one_hot(tags, 3),
        "type": _one_hot(choices[:, 0], len(EVENT_TYPES)),
        "status": _one_hot(choices[:, 1], len(STATUSES)),
        "time": _one_hot(choices[:, 2], 1 + len(features.times)),
        "extent": _one_hot(choices[:, 3], EXTENTS),
        "arguments": _one_hot(edges, 1 + len(ARGUMENT_OFFSETS)),
        "order": _one_hot(order, len(LABELS)),
        "same": _one_hot(same, 2),
    }
    return Example(window, targets)


def with_arguments_of(reader: NeuralReader, example: Example) -> Example:
    """Where the labels mark no arguments, a reader's stand in. A network that is tuned without any forgets them."""
    window = example.window
    if example.marks_arguments or not len(window.starts):
        return example
    triggers = list(zip(window.starts.tolist(), window.ends.tolist(), strict=True))
    parts = reader.predict(window.document, reader.encode(window.document)[0], triggers)
    arguments = np.concatenate([part.probabilities["arguments"][part.own] for part in parts]).astype(np.float16)
    return replace(example, targets=example.targets | {"arguments": arguments})


def _one_hot(choices: np.ndarray, options: int) -> np.ndarray:
    return (choices[..., None] == np.arange(options)).astype(np.float16)


def _tags(length: int, triggers: Sequence[Span]) -> np.ndarray:
    tags = np.full(length, OUTSIDE)
    for start, end in triggers:
        tags[start:end] = INSIDE
        tags[start] = BEGINS
    return tags


def _link(time: Time, found: Sequence[Time]) -> int:
    """The option, counted from 1, of the found time that overlaps the labelled one most."""
    shared = [min(time.end, other.end) - max(time.start, other.start) for other in found]
    return 1 + shared.index(max(shared)) if max(shared, default=0) > 0 else _NOT_KNOWN


def _extent(place: Place | None) -> int:
    return 3 if place is None else 2 if place.window else int(place.low < place.high)


def _argument_edges(event: Event) -> list[int]:
    origin = event.start + int(ARGUMENT_OFFSETS[0]) - 1
    edges = [0] * 2 * len(ROLES)
    for argument in event.args:
        first, last, role = argument.start - origin, argument.end - 1 - origin, ROLES.index(argument.role)
        within = first >= 1 and last <= len(ARGUMENT_OFFSETS)
        edges[role], edges[len(ROLES) + role] = (first, last) if within else (_NOT_KNOWN, _NOT_KNOWN)
    return edges
