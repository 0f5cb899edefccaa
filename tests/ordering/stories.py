"""Small analyses for the ordering tests, written without a model."""

from dataclasses import replace

from tkg import window
from tkg.ordering import RuleWeights, attach_evidence
from tkg.records import LABELS, Analysis, Candidate, DateCorrection, Document, Event, Time


def leaning(label, share=0.7):
    return tuple(share if other == label else (1 - share) / 3 for other in LABELS)


def day(name, start, text, value):
    return Time(name, start, start + len(text), text, "DATE", value, None, "global", *bounds(value))


def bounds(value):
    return f"{value}T00:00:00", f"{value}T23:59:59"


def dated(name, event, value):
    return DateCorrection(name, event, value, *bounds(value))


def story(text, triggers, pairs=(), *, days=(), published=None, weights=None, **changes):
    """`pairs` maps "e1 e2" to probabilities, `days` words to dates, and `changes` event ids to their fields."""
    times = tuple(
        day(f"t{n}", text.index(words), words, value) for n, (words, value) in enumerate(dict(days).items(), 1)
    )
    events, end = [], 0
    for number, word in enumerate(triggers.split(), 1):
        start = text.index(word, end)
        end = start + len(word)
        events.append(replace(Event(f"e{number}", start, end, word, "other", "past"), **changes.get(f"e{number}", {})))
    ids = [(events[a].id, events[b].id) for a, b in window.pairs(len(events))]
    candidates = tuple(Candidate(a, b, *dict(pairs).get(f"{a} {b}", leaning("UNKNOWN", 0.31))) for a, b in ids)
    analysis = Analysis(Document("story", text, published), times, tuple(events), candidates)
    return attach_evidence(analysis, weights or RuleWeights())


def random_story(rng, size, weights=None):
    """Probabilities, dates, statuses and coreference with no regard for each other."""
    days = {f"{n}日": f"2024-05-{n:02}" for n in range(1, 10)}
    changes = {
        f"e{number}": {
            "status": rng.choice(["past", "past", "past", "ongoing", "future", "unreal"]),
            "linked_time": rng.choice([None, f"t{rng.randint(1, 9)}"]),
            "same_as": f"e{rng.randint(1, number - 1)}" if number > 1 and rng.random() < 0.15 else None,
        }
        for number in range(1, size + 1)
    }
    pairs = {}
    for a, b in window.pairs(size):
        shares = [rng.random() ** 3 for _ in LABELS]
        pairs[f"e{a + 1} e{b + 1}"] = [share / sum(shares) for share in shares]
    published = rng.choice([None, "2024-05-06", "2024-05-06T12:30"])
    text = "".join(days) + "开会。" * size
    return story(text, "开会 " * size, pairs, days=days, published=published, weights=weights, **changes)


def edges(analysis):
    return {f"{r.source} {r.target}": r.relation for r in analysis.relations}


def edge(analysis, pair):
    return next(r for r in analysis.relations if f"{r.source} {r.target}" == pair)
