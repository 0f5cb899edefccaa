"""The network, in PyTorch. Training imports this module; reading runs its ONNX export, and needs no PyTorch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.events.neural.batches import ARGUMENT_OFFSETS, DISTANCES, OVERLAPS, PADDING, SIGNED_DISTANCES, bucket
from tkg.events.neural.config import ATTENTION, NetworkConfig
from tkg.events.neural.features import PROXIMITIES, TIME_KINDS, TIME_LENGTHS, TIME_ORDERS
from tkg.events.neural.vocabulary import (
    CHARACTER,
    HEADLINE,
    NUMBERED_SENTENCES,
    POSITIONS_IN_WORD,
    SETTING,
    TAG,
    WORD,
    Vocabulary,
)
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES

WIDTH = 192
EXTENTS = 4
"""An event is short, lasts, lies somewhere in a window, or is on no timeline."""

_HEAD_WIDTH = 48
_WORD_WIDTH = 64
_LINK_WIDTH = 64
_PAIR_WIDTH = 128
_MASKED = -1e4


class Network(nn.Module):
    """The encoder tags triggers. The heads then describe the events that those triggers name, and order them."""

    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.encoder = Encoder(config, vocabulary)
        self.heads = EventHeads(config)


class Encoder(nn.Module):
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.character = _embedding(len(vocabulary.characters) + 1, WIDTH)
        self.word = _embedding(len(vocabulary.words) + 1, _WORD_WIDTH, 0.02)
        self.word_projection = nn.Linear(_WORD_WIDTH, WIDTH)
        self.tag = _embedding(POSITIONS_IN_WORD * (len(vocabulary.tags) + 1), WIDTH, 0.1)
        self.setting = _embedding(NUMBERED_SENTENCES * TIME_KINDS, WIDTH, 0.05)
        # These two start at zero, so that a network that was trained without them is unchanged by them.
        self.headline = _embedding(2, WIDTH, 0)
        self.vector_projection = nn.Linear(vocabulary.vectors.shape[1] + config.pretrained_width, WIDTH, bias=False)
        nn.init.zeros_(self.vector_projection.weight)
        self.blocks = nn.ModuleList(SelfAttention(3) if at == ATTENTION else Convolution(at) for at in config.blocks)
        self.output = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH), nn.LayerNorm(WIDTH))
        self.triggers = nn.Linear(WIDTH, 3)
        self.dropout = Dropout(0)

    def forward(self, symbols: Tensor, vectors: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return each character's state and the logits of its trigger tag.

        All are indexed by passage and character. `mask` is 1 for a character and 0 for padding.
        """
        x = (
            self.character(symbols[..., CHARACTER])
            + self.word_projection(self.word(symbols[..., WORD]))
            + self.tag(symbols[..., TAG])
            + self.setting(symbols[..., SETTING])
            + self.headline(symbols[..., HEADLINE])
            + self.vector_projection(self.dropout(vectors))
        )
        bias = _distance_bias(mask) + _MASKED * (1 - mask)[:, None, None]
        for block in self.blocks:
            x = block(x, bias if isinstance(block, SelfAttention) else mask[..., None])
        states = self.output(x)
        return states, self.triggers(states)


class EventHeads(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.context = MentionContext(config)
        self.event_type = nn.Linear(WIDTH, len(EVENT_TYPES))
        self.status = nn.Linear(WIDTH, len(STATUSES))
        self.time = TimeLinkHead()
        self.arguments = ArgumentHead()
        self.decisions = nn.Linear(len(EVENT_TYPES) + len(STATUSES) + WIDTH, WIDTH)
        self.informed = nn.Sequential(FeedForward(), nn.LayerNorm(WIDTH), Dropout(0))
        self.extent = nn.Linear(WIDTH, EXTENTS)
        self.pairs = PairHead(config)

    def forward(
        self,
        states: Tensor,
        mentions: Tensor,
        ties: Tensor,
        affinities: Tensor,
        links: Tensor,
        time_orders: Tensor,
        nearby: Tensor | None,
        pairs: Tensor,
    ) -> dict[str, Tensor]:
        """Return logits whose last axis is one choice. In `time` and `arguments`, the first option is "none".

        `batches.collate` makes the inputs. A window's mentions are its events and then its times.
            states       [character, width]
            mentions     [window, mention]: first and last character, kind of time or PADDING, length, sentence
            ties         [window, mention, mention]: their proximity and the similarity of their words
            affinities   [window, mention, mention]: distance in mentions, near and far overlap, order of two times
            links        [window, event, time]: proximity, distance in times, distance in clauses
            time_orders  [window, time, time]
            nearby       [window, event, offset]: the character there, and its clause or PADDING; None skips arguments
            pairs        [pair]: both events' numbers in the batch, the second's in its window, tie, two distances
        """
        mask = _MASKED * (mentions[..., 2] == PADDING).to(states.dtype)
        count = links.shape[1]
        x = self.context(states, mentions, ties, affinities, mask)
        events, times = x[:, :count], x[:, count:]
        logits = {
            "type": self.event_type(events),
            "status": self.status(events),
            "time": self.time(events, times, links, mask[:, None, count:]),
        }
        if nearby is not None:
            logits["arguments"] = self.arguments(events, states, nearby)
        linked = logits["time"].softmax(-1)[..., 1:]
        decisions = torch.cat([logits["type"].softmax(-1), logits["status"].softmax(-1), linked @ times], -1)
        events = self.informed(events + self.decisions(decisions))
        logits["order"], logits["same"] = self.pairs(events, linked, time_orders, affinities, pairs)
        # Only training reads the extent. It tells the pair head which events leave their order open.
        return logits | {"extent": self.extent(events)}


class MentionContext(nn.Module):
    """A vector for each event and each time, after they have all attended to one another."""

    def __init__(self, config: NetworkConfig, heads: int = 4) -> None:
        super().__init__()
        depth = config.context_blocks
        self.affinity = Affinity(depth * heads) if config.affinities else None
        self.span = nn.Linear(2 * WIDTH, WIDTH)
        self.kind = _embedding(TIME_KINDS, WIDTH)
        self.length = _embedding(TIME_LENGTHS, WIDTH)
        self.sentence = _embedding(len(DISTANCES) + 1, WIDTH)
        self.ties = nn.ModuleList(_embedding(3 * PROXIMITIES, heads, 1) for _ in range(depth))
        self.attention = nn.ModuleList(SelfAttention(heads) for _ in range(depth))
        self.feed_forward = nn.ModuleList(FeedForward() for _ in range(depth))
        self.norm = nn.LayerNorm(WIDTH)
        self.dropout = Dropout(0)

    def forward(self, states: Tensor, mentions: Tensor, ties: Tensor, affinities: Tensor, mask: Tensor) -> Tensor:
        x = self.span(self.dropout(functional.embedding(mentions[..., :2], states).flatten(2)))
        x = x + self.kind(mentions[..., 2].clamp(min=0)) + self.length(mentions[..., 3])
        x = x + self.sentence(mentions[..., 4])
        bias = torch.cat([table(ties) for table in self.ties], -1)
        bias = bias + self.affinity(affinities) if self.affinity else bias
        biases = (bias.permute(0, 3, 1, 2) + mask[:, None, None]).chunk(len(self.ties), 1)
        for bias, attention, feed_forward in zip(biases, self.attention, self.feed_forward, strict=True):
            x = feed_forward(attention(x, bias))
        return self.dropout(self.norm(x))


class Affinity(nn.Module):
    """A vector for the affinities of two mentions."""

    def __init__(self, width: int) -> None:
        super().__init__()
        overlaps = len(OVERLAPS) + 1
        self.tables = nn.ModuleList(
            _embedding(kinds, width, 0) for kinds in (SIGNED_DISTANCES, overlaps, overlaps, TIME_ORDERS)
        )

    def forward(self, affinities: Tensor) -> Tensor:
        first, *rest = (table(affinities[..., at]) for at, table in enumerate(self.tables))
        return sum(rest, first)


class TimeLinkHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.none = nn.Linear(WIDTH, 1)
        self.event = nn.Linear(WIDTH, 2 * _LINK_WIDTH)
        self.time = nn.Linear(WIDTH, 2 * _LINK_WIDTH)
        self.proximity = _embedding(PROXIMITIES, _LINK_WIDTH, 1)
        self.times_apart = _embedding(SIGNED_DISTANCES, _LINK_WIDTH, 1)
        self.clauses_apart = _embedding(SIGNED_DISTANCES, _LINK_WIDTH)
        self.score = nn.Linear(_LINK_WIDTH, 1)

    def forward(self, events: Tensor, times: Tensor, links: Tensor, mask: Tensor) -> Tensor:
        hidden = _interact(self.event(events)[:, :, None], self.time(times)[:, None]) + self.proximity(links[..., 0])
        hidden = hidden + self.times_apart(links[..., 1]) + self.clauses_apart(links[..., 2])
        return torch.cat([self.none(events), self.score(hidden.relu())[..., 0] + mask], -1)


class ArgumentHead(nn.Module):
    """For each event, the first and then the last character of each role, among `ARGUMENT_OFFSETS`."""

    def __init__(self) -> None:
        super().__init__()
        self.none = nn.Linear(WIDTH, 2 * len(ROLES))
        self.event = nn.Linear(WIDTH, 2 * _LINK_WIDTH)
        self.character = nn.Linear(WIDTH, 2 * _LINK_WIDTH)
        self.offset = _embedding(SIGNED_DISTANCES, _LINK_WIDTH, 1)
        self.clause = _embedding(14, _LINK_WIDTH, 1)
        self.score = nn.Linear(_LINK_WIDTH, 2 * len(ROLES))
        self.register_buffer("offsets", torch.as_tensor(bucket(ARGUMENT_OFFSETS)), persistent=False)

    def forward(self, events: Tensor, states: Tensor, nearby: Tensor) -> Tensor:
        places, clauses = nearby[..., 0], nearby[..., 1]
        # As `_interact`, but halved before the characters are spread over the offsets, which copies far less.
        added, scaled = (functional.embedding(places, half) for half in _halves(self.character(states)))
        shift, scale = _halves(self.event(events)[:, :, None])
        hidden = added + shift + scaled * scale + self.offset(self.offsets) + self.clause(clauses.clamp(min=0))
        scores = self.score(hidden.relu()).transpose(2, 3) + _MASKED * (clauses == PADDING).to(states.dtype)[:, :, None]
        return torch.cat([self.none(events)[..., None], scores], -1)


class PairHead(nn.Module):
    """The temporal relation of each pair of events, and whether the two corefer."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.affinity = Affinity(_PAIR_WIDTH) if config.affinities else None
        self.first = nn.Linear(WIDTH, 2 * _PAIR_WIDTH)
        self.second = nn.Linear(WIDTH, 2 * _PAIR_WIDTH)
        self.times = nn.Linear(TIME_ORDERS, _PAIR_WIDTH)
        self.tie = _embedding(3 * PROXIMITIES, _PAIR_WIDTH)
        self.events_apart = _embedding(SIGNED_DISTANCES, _PAIR_WIDTH)
        self.clauses_apart = _embedding(SIGNED_DISTANCES, _PAIR_WIDTH)
        self.hidden = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)
        self.when = nn.Linear(WIDTH, 3)
        self.order = nn.Linear(_PAIR_WIDTH, len(LABELS))
        self.same = nn.Linear(_PAIR_WIDTH, 2)
        # How an event's start, end and "on no timeline" scores add to BEFORE, AFTER, OVERLAP and UNKNOWN.
        self.register_buffer("as_first", torch.tensor([[0.0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]]), persistent=False)
        self.register_buffer("as_second", torch.tensor([[1.0, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1]]), persistent=False)

    def forward(
        self, events: Tensor, linked: Tensor, time_orders: Tensor, affinities: Tensor, pairs: Tensor
    ) -> tuple[Tensor, Tensor]:
        first, second, rows = pairs[:, 0], pairs[:, 1], functional.embedding
        # The probability of each order of the two events' times, given the probabilities of their links.
        orders = (time_orders[:, None] == torch.arange(TIME_ORDERS, device=pairs.device)[:, None, None]).to(
            linked.dtype
        )
        expected = (linked[:, None] @ orders @ linked[:, None].transpose(2, 3)).permute(0, 2, 3, 1).flatten(0, 2)
        count = events.shape[1]
        cells = first * count + pairs[:, 2]
        expected = rows(cells, expected)
        events = events.flatten(0, 1)
        a, a_scale = (rows(first, half) for half in _halves(self.first(events)))
        b, b_scale = (rows(second, half) for half in _halves(self.second(events)))
        hidden = a + b + a_scale * b_scale + self.times(expected) + self.tie(pairs[:, 3])
        if self.affinity:
            hidden = hidden + self.affinity(affinities[:, :count, :count].flatten(0, 2)[cells])
        hidden = self.hidden((hidden + self.events_apart(pairs[:, 4]) + self.clauses_apart(pairs[:, 5])).relu()).relu()
        # An event's own "when" scores are shared by all of its pairs, which keeps them in step.
        when = self.when(events)
        shared = rows(first, when @ self.as_first) + rows(second, when @ self.as_second)
        return self.order(hidden) + shared, self.same(hidden)


class Convolution(nn.Module):
    """A residual dilated convolution. It is written as a matrix product, which ONNX Runtime runs fast in 8 bits."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(WIDTH)
        self.kernel = nn.Linear(3 * WIDTH, WIDTH)
        self.dropout = Dropout(0)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        seen, step = self.norm(x) * mask, self.dilation
        padded = functional.pad(seen, (0, 0, step, step))
        neighbours = torch.cat([padded[:, : -2 * step], seen, padded[:, 2 * step :]], -1)
        return x + self.dropout(self.kernel(neighbours).relu())


class SelfAttention(nn.Module):
    """A residual block. `bias` is added to the attention scores, head by head."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(WIDTH)
        self.input = nn.Linear(WIDTH, 3 * heads * _HEAD_WIDTH)
        self.output = nn.Linear(heads * _HEAD_WIDTH, WIDTH)

    def forward(self, x: Tensor, bias: Tensor) -> Tensor:
        projected = self.input(self.norm(x)).unflatten(-1, (3 * self.heads, _HEAD_WIDTH)).transpose(1, 2)
        queries, keys, values = projected.split(self.heads, 1)
        weights = ((queries * _HEAD_WIDTH**-0.5) @ keys.transpose(2, 3) + bias).softmax(-1)
        return x + self.output((weights @ values).transpose(1, 2).flatten(2))


class FeedForward(nn.Module):
    """A residual block."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.input = nn.Linear(WIDTH, 2 * WIDTH)
        self.output = nn.Linear(2 * WIDTH, WIDTH)
        self.dropout = Dropout(0)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.output(self.dropout(self.input(self.norm(x)).relu()))


class Dropout(nn.Dropout):
    """Draws a byte for each value. PyTorch's own draws a double, which takes a tenth of the training on a CPU."""

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and self.p):
            return x
        bits = torch.empty(x.numel() // 8 + 1, dtype=torch.int64, device=x.device).random_(-(2**63), None)
        kept = bits.view(torch.uint8)[: x.numel()].view(x.shape) >= round(256 * self.p)
        return x * (kept.to(x.dtype) / (1 - self.p))


def _embedding(kinds: int, width: int, spread: float = 0.3) -> nn.Embedding:
    return nn.Embedding.from_pretrained(spread * torch.randn(kinds, width), freeze=False)


def _halves(x: Tensor) -> tuple[Tensor, Tensor]:
    half = x.shape[-1] // 2
    return x[..., :half], x[..., half:]


def _interact(a: Tensor, b: Tensor) -> Tensor:
    """The sum of two vectors' first halves and the product of their second halves."""
    (a, a_scale), (b, b_scale) = _halves(a), _halves(b)
    return a + b + a_scale * b_scale


def _distance_bias(mask: Tensor) -> Tensor:
    """One attention head looks a little way back, one a little way ahead, and one at the whole passage."""
    places = torch.arange(mask.shape[1], device=mask.device).to(mask.dtype)
    ahead = places - places[:, None]
    fading = -(ahead.abs() + 1).log()
    return torch.stack([1.5 * fading - 6.0 * (ahead > 0), 1.5 * fading - 6.0 * (ahead < 0), 0.3 * fading])
