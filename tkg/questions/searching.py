"""Which passages to read for a phrase. Their number is bounded, however large the graph."""

from collections import defaultdict
from collections.abc import Sequence

from tkg.questions.index import Index
from tkg.questions.passages import Passage, day_number
from tkg.questions.phrases import Part, Phrase
from tkg.zh import topics

MOST_PASSAGES = 100
"""How many of the passages that hold a phrase's words are read to find X, and again to tell its story."""

MOST_OF_A_WEEK = 12

FEW = 8
"""Reading this many passages is quicker than narrowing them by another term."""

COMMON = 200
"""The postings of a term with more are narrowed by the database."""


def lookup(index: Index, parts: Sequence[Part], days: tuple[int, int] | None = None) -> dict[str, str]:
    """The passages that may say all the parts, with their publication times."""
    needs = {tuple(terms) for part in parts for terms in part.terms() if all(map(topics.is_telling, terms))}
    counts = {term: index.frequency(term) for term in sorted({term for terms in needs for term in terms})}
    found: dict[str, str] | None = None
    rare = None
    for _, terms in sorted((sum(counts[term] for term in terms), terms) for terms in needs):
        if found is not None and len(found) <= FEW:
            break
        holding: dict[str, str] = {}
        for term in (term for term in terms if counts[term]):
            is_common = counts[term] > COMMON
            holding |= index.postings(term, rare=rare if is_common else None, days=days if is_common else None)
        found = holding if found is None else {key: when for key, when in found.items() if key in holding}
        rare = rare or (terms[0] if len(terms) == 1 else None)
    return found or {}


def indexed(index: Index, phrase: Phrase, near: tuple[str, str] | None) -> list[Passage]:
    """Passages that have the phrase's words in a headline, a lead, a trigger or an argument."""
    return index.passages(_sample(lookup(index, phrase.parts), near))


def scanned(index: Index, phrase: Phrase, near: tuple[str, str] | None) -> list[Passage]:
    """Passages that have its words anywhere. The database reads all the text for this."""
    names = [part for part in phrase.parts if not part.synonyms]
    needles = [terms[0] for part in names for terms in (part.terms()[:2] or [[part.text]])]
    first, last, other = (needles[:1] + needles[-1:] + needles[1:2] + [""] * 3)[:3]
    happening = next((part.synonyms for part in reversed(phrase.parts) if part.synonyms), ())
    return index.passages(_sample(index.scan(first, last, other, f"(?s).*({'|'.join(happening)}).*"), near))


def _sample(found: dict[str, str], near: tuple[str, str] | None) -> list[str]:
    """Of too many: the newest, and the first of the weeks that have most, since an event of any age draws a burst."""
    newest = sorted(found, key=lambda key: (found[key], key), reverse=True)
    if len(newest) <= MOST_PASSAGES:
        return newest
    if near and near[0].startswith("--"):
        return [key for key in newest if near[0][2:7] <= found[key][5:10] <= f"{near[1][2:4]}~"][:MOST_PASSAGES]
    # With a date in the phrase, the reports from that date on come first.
    following = [key for key in reversed(newest) if near and found[key] >= near[0][:10]]
    weeks = defaultdict(list)
    for key in reversed(newest):
        if not following or (near and near[0][:10] <= found[key][:10] <= near[1]):
            weeks[found[key] and day_number(found[key]) // 7].append(key)
    busiest = sorted(weeks.values(), key=len)[::-1]
    bursts = [key for week in busiest for key in week[:MOST_OF_A_WEEK]]
    ranked = dict.fromkeys([*(following or newest)[: MOST_PASSAGES // 4], *bursts, *following, *newest])
    return list(ranked)[:MOST_PASSAGES]
