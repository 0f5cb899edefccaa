"""Fit the ranking of events and its `match`: `python -m tkg.training.questions.ranking NEWS.jsonl.gz DB OUT`.

The articles of the stories in `questions.txt` are taken from NEWS and ingested into DB. One logistic regression ranks
a question's candidates. A second, fitted to rankings of stories that the first had not seen, gives the best
candidate's chance of being right.
"""

import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from tkg.graph import Database
from tkg.questions import finding
from tkg.questions.query import Query
from tkg.questions.ranking import Candidate, Features, by_score, candidates, is_ruled_out, rank
from tkg.questions.reader import Reader
from tkg.questions.retrieval import Index
from tkg.zh.dictionary import plain
from tkg.zh.question_forms import read_question

QUESTIONS = Path(__file__).with_name("questions.txt")
ARTICLES_A_STORY, FOLDS = 40, 4
HIDDEN_WEIGHT = 0.3
PENALTY, EITHER_WAY = "missing|no name|swapped|behind|earlier|planned", ("voices",)
VERDICT = (
    "score",
    "cover",
    "near",
    "article",
    "name missing",
    "last word missing",
    "act missing",
    "all said",
    "share of day",
    "date confidence",
)


Kind = Literal["answerable", "never happened", "hidden"]


class Example(NamedTuple):
    question: str
    story: int
    kind: Kind
    candidates: list[Candidate]
    right: set[str]
    """The ids of the candidates that are the event meant."""
    on_the_day: list[bool]
    """For each candidate, whether it has the story and the day of the event meant."""
    matrix: np.ndarray


def _lines() -> Iterator[list[str]]:
    return (line.split() for line in QUESTIONS.read_text(encoding="utf-8").splitlines() if line and line[0] != "#")


def story_articles(news: Path) -> list[dict[str, Any]]:
    """Up to `ARTICLES_A_STORY` of each story's articles, in order of publication."""
    with gzip.open(news, "rt", encoding="utf-8") as lines:
        items = [(plain(item["title"] or ""), item) for item in map(json.loads, lines) if item["published"]]
    chosen = {}
    for _, pattern, since, until in (line for line in _lines() if line[0] == "@"):
        found = [item for title, item in items if since <= item["published"] < until and re.search(pattern, title)]
        found.sort(key=lambda item: zlib.crc32(item["id"].encode()))
        chosen |= {item["id"]: item for item in found[:ARTICLES_A_STORY]}
    return sorted(chosen.values(), key=lambda item: (item["published"], item["id"]))


def examples(db: Database) -> Iterator[Example]:
    story = 0
    with db.reading() as tx:
        for days, *fields in _lines():
            story += days == "@"
            pattern, questions = (fields[0], fields[1:]) if days[0].isdigit() else (None, fields * (days == "-"))
            for text in questions:
                yield from _examples(Index(Reader(tx, db.zone, Query())), text, story, days, pattern)


def _examples(index: Index, text: str, story: int, days: str, pattern: str | None) -> Iterator[Example]:
    """The question as it was asked, and again with its event hidden, which teaches what a near miss looks like."""
    question = read_question(text)

    def tells(event: str) -> bool:
        return bool(pattern and re.search(pattern, plain(index.reader.rows("event", event=event)[0][3])))

    def example(found: list[Candidate], right: set[str], kind: Kind) -> Example:
        meant = {(c.cluster.story, c.cluster.day) for c in found if c.cluster.id in right}
        matrix = np.array([list(candidate.features.values()) for candidate in found], float)
        return Example(
            text, story, kind, found, right, [(c.cluster.story, c.cluster.day) in meant for c in found], matrix
        )

    found = finding.unranked(index, question.x, question.context)
    telling = {c.cluster.id for c in found if tells(c.report) or tells(c.cluster.report)}
    dated = {c.cluster.id for c in found if days[:10] <= c.cluster.day <= days[-10:]}
    yield example(found, telling & dated, "answerable" if pattern else "never happened")
    if pattern:
        rest = {candidate.cluster.id for candidate in found} - telling - dated
        yield example(
            candidates(index, question.x, question.context, lambda cluster: cluster.id in rest), set(), "hidden"
        )


def _fit(matrix: np.ndarray, names: Sequence[str], labels: Any, weights: Any = None, c: float = 2.0) -> Features:
    """With so few questions, a weight of the wrong sign is noise. Such features are dropped, the worst first."""
    signs = np.array([0 if name in EITHER_WAY else -1 if re.search(PENALTY, name) else 1 for name in names])
    kept = np.arange(len(names))
    while True:
        model = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-3).fit(matrix[:, kept], labels, weights)
        if (agreement := model.coef_[0] * signs[kept]).min() >= 0:
            fitted = zip(["intercept", *(names[n] for n in kept)], [*model.intercept_, *model.coef_[0]], strict=True)
            return {name: round(float(weight), 3) for name, weight in fitted}
        kept = kept[agreement > agreement.min() / 2]


def fit_ranker(taught: Sequence[Example]) -> Features:
    """Of several right candidates only one need come first, so each round weighs them by the last round's scores."""
    taught = [
        example for example in taught if example.candidates and (example.right or example.kind == "never happened")
    ]
    names = list(taught[0].candidates[0].features)
    matrix = np.vstack([example.matrix for example in taught])
    question = np.repeat(np.arange(len(taught)), [len(example.candidates) for example in taught])
    right = np.array([c.cluster.id in example.right for example in taught for c in example.candidates])
    # Another event of the right day still gives the right date, so it is less wrong.
    wrong = np.concatenate([np.where(example.on_the_day, 0.1, 0.3) for example in taught])
    ranker: Features = {"cover": 4.0, "near": 4.0}
    for _ in range(2):
        odds = np.exp(matrix @ [ranker.get(name, 0.0) for name in names]) * right
        shares = odds / np.bincount(question, odds)[question].clip(1e-9)
        ranker = _fit(matrix, names, right, np.where(right, shares, wrong), c=4.0)
    return ranker


def fit(taught: Sequence[Example]) -> dict[str, Features]:
    rows, labels, weights = [], [], []
    for fold in range(FOLDS):
        ranker = fit_ranker([example for example in taught if example.story % FOLDS != fold])
        for example in (example for example in taught if example.story % FOLDS == fold and example.candidates):
            best = by_score(example.candidates, ranker)[0]
            # Another event of the right day is neither a hit nor a miss.
            if not is_ruled_out(best) and (
                (is_meant := best.cluster.id in example.right) or not is_right(example, best)
            ):
                rows.append([best.features[name] for name in VERDICT])
                labels.append(is_meant)
                weights.append(HIDDEN_WEIGHT if example.kind == "hidden" else 1.0)
    return {"ranker": fit_ranker(taught), "verdict": _fit(np.array(rows, float), VERDICT, labels, weights)}


def is_right(example: Example, best: Candidate) -> bool:
    return example.on_the_day[[candidate.cluster.id for candidate in example.candidates].index(best.cluster.id)]


def held_out(taught: Sequence[Example]) -> Iterator[tuple[Example, Candidate | None]]:
    """Each question with its best candidate, by a model that was fitted to other stories."""
    for fold in range(3):
        model = fit([example._replace(story=example.story // 3) for example in taught if example.story % 3 != fold])
        for example in (example for example in taught if example.story % 3 == fold and example.kind != "hidden"):
            yield example, next(iter(rank(example.candidates, model)), None)


def report(taught: Sequence[Example]) -> None:
    results = [(best.match, is_right(example, best)) for example, best in held_out(taught) if best]
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        rights = [right for match, right in results if low <= min(match, 0.999) < low + 0.2]
        print(f"match {low:.1f} to {low + 0.2:.1f}: {sum(rights)} of {len(rights)} right")


if __name__ == "__main__":
    import tkg
    from tkg.graph import connect

    with tkg.open_graph(sys.argv[2]) as graph:
        graph.ingest(story_articles(Path(sys.argv[1])))
    with connect(sys.argv[2]) as database:
        labelled = list(examples(database))
    report(labelled)
    Path(sys.argv[3]).write_text(json.dumps(fit(labelled), indent=1) + "\n", encoding="utf-8")
