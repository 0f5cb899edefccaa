"""A document with the answers that a network should give for it, and the cost of giving others."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
import torch
from scipy.linalg import block_diag

from tkg.events.neural.heads import BEGINS, INSIDE, OUTSIDE, score_events, score_triggers
from tkg.events.neural.layout import ARGUMENT_OFFSETS, Layout, Scene
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES, Event, Time
from tkg.times import find_times
from tkg.training.corpus import Labelled
from tkg.training.neural.layers import TorchLayers

_WEIGHTS = {"triggers": 1.0, "type": 0.5, "status": 1.0, "time": 0.7, "arguments": 0.25, "order": 5.0, "same": 4.0}
_STATE_WEIGHT = 0.7
_EVENT_ANSWERS = ("type", "status", "arguments", "order", "same")


@dataclass(frozen=True, slots=True)
class Lesson:
    scene: Scene
    answers: dict[str, np.ndarray]
    """Probabilities in the shape of each score; a choice whose answer is not known has zeros."""
    states: np.ndarray | None = None
    """The teacher's vector for each character."""


def lesson_from_labels(labelled: Labelled) -> Lesson:
    """The network sees the times that the normalizer finds, as it will in use, not the labelled ones."""
    document, events = labelled.document, labelled.events
    layout = Layout.of(document, find_times(document.text, document.published))
    scene = Scene.of(layout, [(event.start, event.end) for event in events])
    tags = np.full(len(layout.text), OUTSIDE)
    for event in events:
        tags[event.start : event.end] = INSIDE
        tags[event.start] = BEGINS
    pairs = [(events[first], events[second]) for first, second in scene.pairs]
    options = {None: 0} | {time.id: _option(time, layout.times) for time in labelled.times}
    edges = [_argument_edges(event) if labelled.has_arguments else [-1] * 2 * len(ROLES) for event in events]
    answers = {
        "triggers": one_hot(tags, 3),
        "type": one_hot([EVENT_TYPES.index(event.type) for event in events], len(EVENT_TYPES)),
        "status": one_hot([STATUSES.index(event.status) for event in events], len(STATUSES)),
        "time": one_hot([options[event.linked_time] for event in events], 1 + len(layout.times)),
        "arguments": one_hot(edges, 1 + len(ARGUMENT_OFFSETS)),
        "order": one_hot([LABELS.index(labelled.relations[a.id, b.id]) for a, b in pairs], len(LABELS)),
        "same": one_hot([(a.same_as or a.id) == (b.same_as or b.id) for a, b in pairs], 2),
    }
    return Lesson(scene, answers)


def one_hot(choices: Sequence[object] | np.ndarray, options: int) -> np.ndarray:
    """A choice outside the options, such as -1, gives a row of zeros."""
    return (np.array(choices, dtype=np.int64)[..., None] == np.arange(options)).astype(np.float16)


def joined(lessons: Sequence[Lesson]) -> Lesson:
    """The lessons as one. A small network spends more time starting its operations than doing them."""
    scenes = [lesson.scene for lesson in lessons]
    offsets = np.cumsum([0, *(len(scene.layout.text) for scene in scenes[:-1])])
    counts = np.cumsum([0, *(len(scene.starts) for scene in scenes[:-1])])
    layouts = [
        replace(one, document=one.document + number, time_starts=one.time_starts + at, time_ends=one.time_ends + at)
        for number, (one, at) in enumerate(zip((scene.layout for scene in scenes), offsets, strict=True))
    ]
    arrays = [np.concatenate([getattr(one, field.name) for one in layouts]) for field in fields(Layout)[2:]]
    layout = Layout("".join(one.text for one in layouts), [time for one in layouts for time in one.times], *arrays)
    scene = Scene(
        layout,
        np.concatenate([scene.starts + at for scene, at in zip(scenes, offsets, strict=True)]),
        np.concatenate([scene.ends + at for scene, at in zip(scenes, offsets, strict=True)]),
        np.arange(len(layout.times)),
        np.concatenate([scene.pairs + count for scene, count in zip(scenes, counts, strict=True)]),
    )
    answers = {"triggers": np.concatenate([lesson.answers["triggers"] for lesson in lessons])}
    if eventful := [lesson.answers for lesson in lessons if len(lesson.scene.starts)]:
        answers |= {name: np.concatenate([one[name] for one in eventful]) for name in _EVENT_ANSWERS}
        links = [
            lesson.answers["time"][:, 1:] if len(lesson.scene.starts) else np.zeros((0, len(lesson.scene.times)))
            for lesson in lessons
        ]
        answers["time"] = np.hstack([np.concatenate([one["time"][:, :1] for one in eventful]), block_diag(*links)])
    states = [lesson.states for lesson in lessons if lesson.states is not None]
    return Lesson(scene, answers, np.concatenate(states) if states else None)


def cost(net: TorchLayers, states: torch.Tensor, lesson: Lesson) -> torch.Tensor:
    scene, scores = lesson.scene, {"triggers": score_triggers(net, states)}
    if len(scene.starts):
        scores |= score_events(net, states, scene)
    # Pairs grow with the square of the events; unscaled, a long document would drown all else.
    documents = scene.layout.document[scene.starts]
    share = net.constant(1 / (np.bincount(documents)[documents[scene.pairs[:, :1]]] + 5)).float()
    total = states.new_zeros(())
    for name, score in scores.items():
        answers = net.constant(lesson.answers[name]).float() * (share if name in ("order", "same") else 1)
        total = total - _WEIGHTS[name] * (answers * score.log_softmax(-1)).sum()
    if lesson.states is not None:
        total = total + _STATE_WEIGHT * (states - net.constant(lesson.states).float()).square().mean(-1).sum()
    return total


def _option(time: Time, found: Sequence[Time]) -> int:
    shared = [min(time.end, other.end) - max(time.start, other.start) for other in found]
    return 1 + shared.index(max(shared)) if max(shared, default=0) > 0 else -1


def _argument_edges(event: Event) -> list[int]:
    origin = event.start + int(ARGUMENT_OFFSETS[0]) - 1
    edges = [0] * 2 * len(ROLES)
    for argument in event.args:
        first, last, role = argument.start - origin, argument.end - 1 - origin, ROLES.index(argument.role)
        within = first >= 1 and last <= len(ARGUMENT_OFFSETS)
        edges[role], edges[len(ROLES) + role] = (first, last) if within else (-1, -1)
    return edges
