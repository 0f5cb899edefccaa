"""From the network's probabilities to triggers, events and candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tkg.events.extraction import Extraction
from tkg.events.neural.batches import ARGUMENT_OFFSETS, EventWindow
from tkg.events.neural.config import BEGINS, INSIDE, OUTSIDE
from tkg.events.neural.features import DocumentFeatures
from tkg.pairs import Candidates
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES, Argument, Document, Event, Span
from tkg.zh.boilerplate import boilerplate_mask
from tkg.zh.triggers import is_noun, whole_trigger

TRIGGER_THRESHOLD = 0.5
EDGE_THRESHOLD = 0.2
ARGUMENT_THRESHOLD = 0.45
COREFERENCE_THRESHOLD = 0.4
LINK_THRESHOLD = 0.2
UNREAL_THRESHOLD = 0.8
_LONGEST_ARGUMENT = 40


@dataclass(frozen=True, slots=True)
class Predictions:
    """The probabilities that the heads give for a window, of which the events in `own` are to be kept."""

    window: EventWindow
    probabilities: dict[str, np.ndarray]
    offset: int
    """The position among the document's triggers of the window's first one."""
    own: range


def decode_triggers(features: DocumentFeatures, tags: np.ndarray, given: Sequence[Span] | None = None) -> list[Span]:
    """The triggers of the headline and then of the body. `given` are the body's, in the document's own offsets."""
    text, body = features.text, features.body
    within = 1 - tags[:, OUTSIDE]
    within[body:][boilerplate_mask(text[body:])] = 0
    found: list[Span] = []
    for span in _spans(within, tags, text):
        if (whole := whole_trigger(text, features.words, *span)) and not (found and whole[0] < found[-1][1]):
            # A noun that the next trigger may well continue is part of it, as 山体 is of 山体滑坡.
            continues = found and found[-1][1] == whole[0] and tags[whole[0], INSIDE] > EDGE_THRESHOLD
            is_joined = continues and is_noun(text[slice(*found[-1])])
            found.append((found.pop()[0], whole[1]) if is_joined else whole)
    if given is None:
        return found
    return [span for span in found if span[0] < body] + [(body + start, body + end) for start, end in sorted(given)]


def _spans(within: np.ndarray, tags: np.ndarray, text: str) -> list[Span]:
    continues = tags[:, INSIDE] > tags[:, BEGINS]
    spans: list[Span] = []
    for at in np.flatnonzero(within > TRIGGER_THRESHOLD).tolist():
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
        while start > floor and continues[start] and text[start - 1].isalpha() and within[start - 1] > EDGE_THRESHOLD:
            start -= 1
        while end < limit and continues[end] and text[end].isalpha() and within[end] > EDGE_THRESHOLD:
            end += 1
        if whole and start == floor and continues[start]:
            start = whole.pop()[0]
        whole.append((start, end))
    return whole


def decode_events(document: Document, predictions: Sequence[Predictions]) -> Extraction:
    if not predictions:
        return Extraction([], Candidates())
    starts = np.concatenate([one.window.starts[one.own] for one in predictions])
    in_headline = int((starts < predictions[0].window.document.body).sum())
    ids = [f"h{n + 1}" for n in range(in_headline)] + [f"e{n + 1}" for n in range(len(starts) - in_headline)]
    pairs, order, same = map(np.concatenate, zip(*map(_own_pairs, predictions), strict=True))
    antecedents = _antecedents(pairs, same, in_headline, len(ids))
    same_as = [None if antecedent == at else ids[antecedent] for at, antecedent in enumerate(antecedents)]
    events = [event for one in predictions for event in _events(document, one, ids, same_as)]
    in_body = pairs[:, 0] >= in_headline
    first, second = (pairs[in_body] - in_headline).T
    # Three decimals cost no accuracy, and are stored in fewer bytes.
    candidates = Candidates(ids[in_headline:], first, second, order[in_body].astype(float).round(3))
    return Extraction(events[in_headline:], candidates, events[:in_headline])


def _own_pairs(one: Predictions) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    pairs = one.window.pairs
    kept = (pairs[:, 0] >= one.own.start) & (pairs[:, 0] < one.own.stop)
    return pairs[kept] + one.offset, one.probabilities["order"][kept], one.probabilities["same"][kept, 1]


def _events(document: Document, one: Predictions, ids: list[str], same_as: list[str | None]) -> Iterator[Event]:
    window, body = one.window, one.window.document.body
    types, statuses, times = one.probabilities["type"].argmax(1).tolist(), _statuses(one), _linked_times(one)
    starts, ends = window.starts.tolist(), window.ends.tolist()
    arguments = _arguments(window.starts, one.probabilities["arguments"]).tolist()
    for at in one.own:
        text, shift = (document.text, body) if starts[at] >= body else (document.title or "", 0)
        start, end = starts[at] - shift, ends[at] - shift
        spans = ((role, a - shift, b - shift) for role, (a, b) in zip(ROLES, arguments[at], strict=True) if a < b)
        yield Event(
            id=ids[one.offset + at],
            start=start,
            end=end,
            text=text[start:end],
            type=EVENT_TYPES[types[at]],
            status=STATUSES[statuses[at]],
            linked_time=times[at],
            same_as=same_as[one.offset + at],
            args=tuple(Argument(role, a, b, text[a:b]) for role, a, b in spans),
        )


def _statuses(one: Predictions) -> list[int]:
    """An unreal event loses all its relations, so the pairs must agree that it has none."""
    probabilities, members = one.probabilities["status"].copy(), one.window.pairs.ravel()
    unknown = one.probabilities["order"][:, LABELS.index("UNKNOWN")].repeat(2)
    shortfall = np.bincount(members, UNREAL_THRESHOLD - unknown, minlength=len(probabilities))
    probabilities[shortfall > 0, STATUSES.index("unreal")] = 0
    return probabilities.argmax(1).tolist()


def _linked_times(one: Predictions) -> list[str | None]:
    """Expressions of one value, such as 今天 and the date beside it, pool their probabilities."""
    times = [one.window.document.times[position] for position in one.window.times]
    links = one.probabilities["time"][:, 1:]
    if not times:
        return [None] * len(links)
    values = np.array([time.value or time.id for time in times])
    pooled = links @ (values[:, None] == values)
    likeliest = pooled.max(1, keepdims=True)
    best = np.where(pooled > likeliest - 1e-6, links, -1).argmax(1)
    return [times[at].id if sure else None for at, sure in zip(best, likeliest[:, 0] > LINK_THRESHOLD, strict=True)]


def _arguments(triggers: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """By event and role, the argument's start and end; they are equal where there is none."""
    firsts, lasts = edges[:, : len(ROLES), 1:], edges[:, len(ROLES) :, 1:]
    # The surer edge is fixed first, and the other is sought within reach of it.
    from_first = firsts.max(-1) > lasts.max(-1)
    fixed = np.where(from_first, firsts.argmax(-1), lasts.argmax(-1))
    length = (np.arange(len(ARGUMENT_OFFSETS)) - fixed[..., None]) * np.where(from_first, 1, -1)[..., None]
    options = np.where(from_first[..., None], lasts, firsts) * ((length >= 0) & (length < _LONGEST_ARGUMENT))
    other = options.argmax(-1)
    found = (np.maximum(firsts, lasts).max(-1) + options.max(-1) > 2 * ARGUMENT_THRESHOLD) & (options.max(-1) > 0)
    spans = np.stack([np.minimum(fixed, other), np.maximum(fixed, other) + 1], -1)
    return (spans + triggers[:, None, None] + ARGUMENT_OFFSETS[0]) * found[..., None]


def _antecedents(pairs: np.ndarray, same: np.ndarray, in_headline: int, count: int) -> list[int]:
    """For each event, the first mention in the body of what it names, or its own position.

    An event of the body joins the earlier chain whose mentions it is likeliest, on average, to corefer with. An event
    of the headline joins the chain of its likeliest mention in the body.
    """
    firsts = np.arange(count)
    in_body = pairs[:, 0] >= in_headline
    by_second = np.flatnonzero(in_body)[np.argsort(pairs[in_body, 1], kind="stable")]
    bounds = np.searchsorted(pairs[by_second, 1], np.arange(count + 1))
    for event in np.unique(pairs[in_body & (same > COREFERENCE_THRESHOLD), 1]):
        rows = by_second[bounds[event] : bounds[event + 1]]
        chains, members = np.unique(firsts[pairs[rows, 0]], return_inverse=True)
        means = np.bincount(members, same[rows]) / np.bincount(members)
        if means.max() > COREFERENCE_THRESHOLD:
            firsts[event] = chains[means.argmax()]
    for event in range(in_headline):
        rows = np.flatnonzero((pairs[:, 0] == event) & (pairs[:, 1] >= in_headline) & (same > COREFERENCE_THRESHOLD))
        if len(rows):
            firsts[event] = firsts[pairs[rows[same[rows].argmax()], 1]]
    return firsts.tolist()
