"""From the network's scores to events and candidates."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from tkg import window
from tkg.errors import ModelError
from tkg.events.neural.heads import BEGINS, INSIDE, OUTSIDE, score_events, score_triggers
from tkg.events.neural.layers import WEIGHTS_FILE, Layers, softmax
from tkg.events.neural.layout import ARGUMENT_OFFSETS, Layout, Scene
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES, Argument, Candidate, Document, Event, Span, Time

_TRIGGER_THRESHOLD = 0.55
_EDGE_THRESHOLD = 0.2
_ARGUMENT_THRESHOLD = 0.45
_SAME_THRESHOLD = 0.4
_LINK_THRESHOLD = 0.2
_UNREAL_THRESHOLD = 0.8
_LONGEST_ARGUMENT = 40
_MOST_TIMES = 200
"""A scene weighs no more times than this, the nearest ones, so that cost grows with length alone."""


@dataclass(frozen=True, slots=True)
class Opinion:
    """The probabilities that the network gives for a scene, of which the events in `own` are to be kept."""

    scene: Scene
    answers: dict[str, np.ndarray]
    offset: int
    """The position in the document of the scene's first event."""
    own: range


class NetworkReader(ABC):
    """Reads a document with an encoder and the heads above it."""

    def __init__(self, net: Layers) -> None:
        self.net = net

    @abstractmethod
    def encode(self, layout: Layout) -> np.ndarray:
        """A vector for each character."""

    def tried(self, folder: Path) -> Self:
        """Read two characters, so that weights that do not fit the network are refused before any real document."""
        try:
            self.read(Document("", "来去", triggers=((0, 1), (1, 2))), [])
        except (KeyError, ValueError, IndexError) as error:
            raise ModelError(f"{folder / WEIGHTS_FILE}: the weights do not fit the network: {error}") from error
        return self

    def read(self, document: Document, times: Sequence[Time]) -> tuple[list[Event], list[Candidate]]:
        if not document.text:
            return [], []
        layout = Layout.of(document, times)
        states = self.encode(layout)
        triggers = self.triggers(states, layout) if document.triggers is None else sorted(document.triggers)
        return decide(document, list(self.opinions(states, layout, triggers)))

    def triggers(self, states: np.ndarray, layout: Layout) -> list[Span]:
        return _trigger_spans(softmax(score_triggers(self.net, states)), layout.text)

    def opinions(self, states: np.ndarray, layout: Layout, triggers: Sequence[Span]) -> Iterator[Opinion]:
        """One for a whole document, or for each stretch of a long one, seen with the events on both its sides."""
        reach = window.reach(len(triggers))
        for first in range(0, len(triggers), max(reach, 1)):
            low = max(first - reach, 0)
            seen = triggers[low : first + 2 * reach]
            scene = Scene.of(layout, seen, _nearest_times(layout, seen), reach)
            answers = {name: softmax(score) for name, score in score_events(self.net, states, scene).items()}
            yield Opinion(scene, answers, low, range(first - low, min(first + reach, len(triggers)) - low))


def decide(document: Document, opinions: Sequence[Opinion]) -> tuple[list[Event], list[Candidate]]:
    events: list[Event] = []
    candidates: list[Candidate] = []
    same: dict[int, dict[int, float]] = {}
    for opinion in opinions:
        events += _events(document, opinion)
        kept = np.isin(opinion.scene.pairs[:, 0], opinion.own)
        pairs = (opinion.scene.pairs[kept] + opinion.offset).tolist()
        orders = opinion.answers["order"][kept].astype(float).round(4).tolist()
        for (first, second), order, chance in zip(
            pairs, orders, opinion.answers["same"][kept, 1].tolist(), strict=True
        ):
            candidates.append(Candidate(f"e{first + 1}", f"e{second + 1}", *order))
            same.setdefault(second, {})[first] = chance
    for position, first in enumerate(_first_mentions(same, len(events))):
        if first != position:
            events[position] = replace(events[position], same_as=events[first].id)
    return events, candidates


def _trigger_spans(tags: np.ndarray, text: str) -> list[Span]:
    within, continues = 1 - tags[:, OUTSIDE], tags[:, INSIDE] > tags[:, BEGINS]
    spans: list[Span] = []
    for at in np.flatnonzero(within > _TRIGGER_THRESHOLD).tolist():
        if not text[at].isalpha():
            continue
        if spans and spans[-1][1] == at and continues[at]:
            spans[-1] = spans[-1][0], at + 1
        else:
            spans.append((at, at + 1))
    # A doubtful trigger may pass the threshold in part only. It takes in the likely rest of its word.
    whole: list[Span] = []
    for (start, end), (limit, _) in pairwise([*spans, (len(text), len(text))]):
        floor = whole[-1][1] if whole else 0
        while start > floor and continues[start] and text[start - 1].isalpha() and within[start - 1] > _EDGE_THRESHOLD:
            start -= 1
        while end < limit and continues[end] and text[end].isalpha() and tags[end, INSIDE] > _EDGE_THRESHOLD:
            end += 1
        whole.append((start, end))
    return whole


def _nearest_times(layout: Layout, triggers: Sequence[Span]) -> np.ndarray:
    starts = layout.time_starts
    middle = int(np.searchsorted(starts, triggers[len(triggers) // 2][0]))
    low = max(min(middle - _MOST_TIMES // 2, len(starts) - _MOST_TIMES), 0)
    return np.arange(low, min(low + _MOST_TIMES, len(starts)))


def _events(document: Document, opinion: Opinion) -> Iterator[Event]:
    scene, answers = opinion.scene, opinion.answers
    types, statuses = answers["type"].argmax(1).tolist(), _statuses(opinion)
    times = [scene.layout.times[position] for position in scene.times]
    for at in opinion.own:
        start, end = int(scene.starts[at]), int(scene.ends[at])
        yield Event(
            id=f"e{opinion.offset + at + 1}",
            start=start,
            end=end,
            text=document.text[start:end],
            type=EVENT_TYPES[types[at]],
            status=STATUSES[statuses[at]],
            linked_time=_linked_time(times, answers["time"][at, 1:].tolist()),
            args=tuple(_arguments(document.text, start, answers["arguments"][at])),
        )


def _statuses(opinion: Opinion) -> list[int]:
    """An unreal event loses all its relations, so the pairs must agree that it has none."""
    chances, members = opinion.answers["status"].copy(), opinion.scene.pairs.ravel()
    unknown = opinion.answers["order"][:, LABELS.index("UNKNOWN")].repeat(2)
    shortfall = np.bincount(members, _UNREAL_THRESHOLD - unknown, minlength=len(chances))
    chances[shortfall > 0, STATUSES.index("unreal")] = 0
    return chances.argmax(1).tolist()


def _linked_time(times: Sequence[Time], chances: list[float]) -> str | None:
    """Expressions of one value, such as 今天 and the date beside it, pool their chances."""
    pooled: dict[str, float] = {}
    for time, chance in zip(times, chances, strict=True):
        pooled[time.value or time.id] = pooled.get(time.value or time.id, 0.0) + chance
    options = [(pooled[time.value or time.id], chance, time.id) for time, chance in zip(times, chances, strict=True)]
    total, _, best = max(options, default=(0.0, 0.0, None))
    return best if total > _LINK_THRESHOLD else None


def _arguments(text: str, trigger: int, edges: np.ndarray) -> Iterator[Argument]:
    origin = trigger + int(ARGUMENT_OFFSETS[0])
    for role, firsts, lasts in zip(ROLES, edges[: len(ROLES), 1:], edges[len(ROLES) :, 1:], strict=True):
        # The surer edge is fixed first, and the other is sought within reach of it.
        first, last = int(firsts.argmax()), int(lasts.argmax())
        if firsts[first] > lasts[last]:
            last = first + int(lasts[first : first + _LONGEST_ARGUMENT].argmax())
        else:
            low = max(last + 1 - _LONGEST_ARGUMENT, 0)
            first = low + int(firsts[low : last + 1].argmax())
        if firsts[first] + lasts[last] > 2 * _ARGUMENT_THRESHOLD:
            start, end = origin + first, origin + last + 1
            yield Argument(role, start, end, text[start:end])


def _first_mentions(same: dict[int, dict[int, float]], count: int) -> list[int]:
    """Each event joins the earlier chain whose mentions it is likeliest, on average, to be the same as."""
    firsts: list[int] = []
    for position in range(count):
        chains: dict[int, list[float]] = {}
        for earlier, chance in same.get(position, {}).items():
            chains.setdefault(firsts[earlier], []).append(chance)
        best, first = max(((sum(found) / len(found), first) for first, found in chains.items()), default=(0.0, 0))
        firsts.append(first if best > _SAME_THRESHOLD else position)
    return firsts
