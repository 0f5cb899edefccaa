"""From one vector a character to scores for every decision. Teacher and student share this design."""

import numpy as np

from tkg.events.neural.layers import Array, Layers
from tkg.events.neural.layout import ARGUMENT_OFFSETS, NEARNESS, NEVER, TIME_KINDS, TIME_LENGTHS, TIME_ORDERS, Scene
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES

WIDTH = 192
OUTSIDE, BEGINS, INSIDE = range(3)

_HEADS = 4
_PAIR_WIDTH = 128
_LINK_WIDTH = 64
_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22])
_SIGNED_STEPS = 2 * len(_STEPS) + 1

# An event's start, end and "on no timeline" score, as they add to BEFORE, AFTER, OVERLAP and UNKNOWN.
_AS_FIRST = np.array([[0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]], dtype=np.float32)
_AS_SECOND = np.array([[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1]], dtype=np.float32)


def score_triggers(net: Layers, states: Array) -> Array:
    """For each character: outside a trigger, its first character, or a later one."""
    return net.linear("triggers", states, 3, scale=0.3)


def score_events(net: Layers, states: Array, scene: Scene) -> dict[str, Array]:
    """Scores whose last axis is one choice. In `time` and `arguments`, the first option is "none"."""
    likeness = scene.likeness()
    events, times = _in_context(net, states, scene, likeness)
    scores = {
        "type": net.linear("type", events, len(EVENT_TYPES), scale=0.3),
        "status": net.linear("status", events, len(STATUSES), scale=0.3),
        "time": _time_links(net, events, times, scene),
        "arguments": _arguments(net, states, events, scene),
    }
    links = net.softmax(scores["time"])[:, 1:]
    decided = net.join([net.softmax(scores["type"]), net.softmax(scores["status"]), links @ times])
    informed = net.norm("informed.final", net.refine("informed", events + net.linear("decided", decided, WIDTH)))
    return scores | _pairs(net, net.dropout(informed), links, scene, likeness)


def _steps(distance: np.ndarray) -> np.ndarray:
    """A signed distance, exact when short and coarse when long."""
    return len(_STEPS) + np.sign(distance) * np.digitize(np.abs(distance), _STEPS)


def _in_context(net: Layers, states: Array, scene: Scene, likeness: np.ndarray) -> tuple[Array, Array]:
    """A vector for each event and each time, after they have all seen one another."""
    layout, count = scene.layout, len(scene.starts)
    starts = np.concatenate([scene.starts, layout.time_starts[scene.times]])
    ends = np.concatenate([scene.ends, layout.time_ends[scene.times]])
    x = net.linear("mention", net.dropout(net.join([net.rows(states, starts), net.rows(states, ends - 1)])), WIDTH)
    x = x + net.embed("mention.kind", np.pad(layout.time_kinds[scene.times], (count, 0)), TIME_KINDS, WIDTH)
    x = x + net.embed("mention.length", np.pad(layout.time_lengths[scene.times], (count, 0)), TIME_LENGTHS, WIDTH)
    x = x + net.embed("mention.sentence", np.digitize(layout.sentence[starts], _STEPS), len(_STEPS) + 1, WIDTH)
    ties = layout.nearness(starts[:, None], starts) + NEARNESS * np.pad(likeness, (0, len(scene.times)))
    apart = net.constant(layout.apart(starts[:, None], starts))
    for depth in range(2):
        bias = net.embed(f"context{depth}.ties", ties.T, 3 * NEARNESS, _HEADS, spread=1.0).swapaxes(0, 2)
        x = net.refine(f"context{depth}.refine", net.attend(f"context{depth}", x, [bias + apart]))
    x = net.dropout(net.norm("context.final", x))
    return x[:count], x[count:]


def _time_links(net: Layers, events: Array, times: Array, scene: Scene) -> Array:
    none = net.linear("link.none", events, 1, scale=0.3)
    layout, at = scene.layout, scene.starts[:, None]
    starts = layout.time_starts[scene.times]
    ahead = np.arange(len(starts)) - np.searchsorted(starts, at)
    event, time = net.linear("link.event", events, 2 * _LINK_WIDTH), net.linear("link.time", times, 2 * _LINK_WIDTH)
    hidden = (
        _meet(event[:, None], time[None])
        + net.embed("link.near", layout.nearness(at, starts), NEARNESS, _LINK_WIDTH, spread=1.0)
        + net.embed("link.times", _steps(ahead + (ahead >= 0)), _SIGNED_STEPS, _LINK_WIDTH, spread=1.0)
        + net.embed("link.clauses", _steps(layout.clause[starts] - layout.clause[at]), _SIGNED_STEPS, _LINK_WIDTH)
    )
    return net.join([none, net.linear("link", net.relu(hidden), 1)[..., 0] + net.constant(layout.apart(at, starts))])


def _arguments(net: Layers, states: Array, events: Array, scene: Scene) -> Array:
    """For each event, the first and then the last character of each role, among `ARGUMENT_OFFSETS`."""
    layout, at, edges = scene.layout, scene.starts[:, None], 2 * len(ROLES)
    wanted = at + ARGUMENT_OFFSETS
    places = wanted.clip(0, len(layout.text) - 1)
    low, high = places.min(), places.max() + 1
    characters = net.rows(net.linear("argument.character", states[low:high], 2 * _LINK_WIDTH), places - low)
    clauses = (layout.clause[places] - layout.clause[at]).clip(-3, 3) + 3
    where = 2 * clauses + (layout.sentence[places] == layout.sentence[at])
    hidden = (
        _meet(net.linear("argument.event", events, 2 * _LINK_WIDTH)[:, None], characters)
        + net.embed("argument.offset", _steps(ARGUMENT_OFFSETS), _SIGNED_STEPS, _LINK_WIDTH, spread=1.0)
        + net.embed("argument.clause", where, 14, _LINK_WIDTH, spread=1.0)
    )
    past_the_text = net.constant(np.where(wanted == places, layout.apart(at, places), NEVER)[:, None])
    scores = net.linear("argument", net.relu(hidden), edges).swapaxes(1, 2) + past_the_text
    return net.join([net.linear("argument.none", events, edges, scale=0.3)[..., None], scores])


def _pairs(net: Layers, events: Array, links: Array, scene: Scene, likeness: np.ndarray) -> dict[str, Array]:
    layout, count = scene.layout, len(scene.starts)
    first, second = scene.pairs.T
    a, b = scene.starts[first], scene.starts[second]
    # How likely each order of the two events' times is, given how likely each link is.
    orders = layout.time_orders(scene.times) == np.arange(TIME_ORDERS)[:, None, None]
    expected = (links @ net.constant(orders.astype(np.float32)) @ links.T).reshape(TIME_ORDERS, count * count).T
    as_first = net.rows(net.linear("pair.first", events, 2 * _PAIR_WIDTH, scale=0.7), first)
    as_second = net.rows(net.linear("pair.second", events, 2 * _PAIR_WIDTH, scale=0.7), second)
    hidden = (
        _meet(as_first, as_second)
        + net.linear("pair.times", net.rows(expected, first * count + second), _PAIR_WIDTH, scale=3.0)
        + net.embed("pair.near", layout.nearness(a, b) + NEARNESS * likeness[first, second], 3 * NEARNESS, _PAIR_WIDTH)
        + net.embed("pair.events", _steps(second - first), _SIGNED_STEPS, _PAIR_WIDTH)
        + net.embed("pair.clauses", _steps(layout.clause[b] - layout.clause[a]), _SIGNED_STEPS, _PAIR_WIDTH)
    )
    hidden = net.relu(net.linear("pair.hidden", net.relu(hidden), _PAIR_WIDTH))
    # One "when is this event" score is shared by all of an event's pairs, which keeps them in step.
    when = net.linear("when", events, 3, scale=0.3)
    shared = net.rows(when @ net.constant(_AS_FIRST), first) + net.rows(when @ net.constant(_AS_SECOND), second)
    return {
        "order": net.linear("order", hidden, len(LABELS), scale=0.3) + shared,
        "same": net.linear("same", hidden, 2, scale=0.3),
    }


def _meet(a: Array, b: Array) -> Array:
    """The sum of two vectors' first halves and the product of their second halves."""
    half = a.shape[-1] // 2
    return a[..., :half] + b[..., :half] + a[..., half:] * b[..., half:]
