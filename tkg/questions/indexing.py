"""Keeping the index, and SAME_AS across documents, in step with the stored documents.

Each mention has at most one link, to an earlier report of the same happening. That is a function of the documents that
are stored, so neither their order nor their batches matter, and a hundred reports need a hundred links.
"""

from collections.abc import Iterable, Sequence

from tkg.graph import Transaction, schema
from tkg.questions.digests import passages_of, terms_of
from tkg.questions.index import Index
from tkg.questions.passages import Mention, Passage
from tkg.questions.sameness import Blocks, block, blocks_near, is_linkable, may_follow
from tkg.records import Analysis


def index_documents(tx: Transaction, analyses: Iterable[Analysis]) -> None:
    """Call in the transaction that stores the documents or their order."""
    latest = {analysis.document.id: analysis for analysis in analyses}
    _replace(tx, list(latest), [passage for analysis in latest.values() for passage in passages_of(analysis)])


def unindex_documents(tx: Transaction, ids: Iterable[str]) -> None:
    """Call in the transaction that deletes the documents."""
    _replace(tx, list(ids), [])


def _replace(tx: Transaction, documents: Sequence[str], new: list[Passage]) -> None:
    index = Index(tx)
    old = index.documents(documents)
    _relink(index, set(documents), _linkable(old), _linkable(new))
    _write(tx, old, new)


def _linkable(passages: Iterable[Passage]) -> list[Mention]:
    return [mention for passage in passages for mention in passage.mentions if is_linkable(mention)]


def _relink(index: Index, documents: set[str], old: list[Mention], new: list[Mention]) -> None:
    """Link the new mentions, and those of other documents whose earlier report has come or gone."""
    changed, keys = Blocks(old + new), _keys(old + new)
    others = _filed(index, keys, documents)
    touched = [m for m in others if any(may_follow(m, other) for filed in changed.near(m) for other in filed)]
    others += _filed(index, _keys(touched) - keys, documents)
    were, are = _links(old + touched, Blocks(others + old)), _links(new + touched, Blocks(others + new))
    # Storing a document again drops the edges of its events, so a link with an end in one is always written anew.
    replaced = {mention.id for mention in old}
    kept = {link for link in were & are if replaced.isdisjoint(link)}
    for source, target in sorted(were - kept):
        index.tx.rows("questions/unlink", source=source, target=target)
    index.tx.add(schema.SAME_AS, sorted(are - kept))


def _keys(mentions: list[Mention]) -> set[str]:
    return {key for mention in mentions for key in blocks_near(mention)}


def _filed(index: Index, keys: set[str], without: set[str]) -> list[Mention]:
    passages = index.passages(sorted(index.filed(keys)))
    return [m for m in _linkable(p for p in passages if p.document not in without) if block(m) in keys]


def _links(mentions: list[Mention], blocks: Blocks) -> set[tuple[str, str]]:
    return {(mention.id, senior.id) for mention in mentions if (senior := blocks.senior(mention))}


def _write(tx: Transaction, old: list[Passage], new: list[Passage]) -> None:
    unchanged = {passage.stored for passage in old} & {passage.stored for passage in new}
    gone = {passage.id: terms_of(passage) for passage in old if passage.stored not in unchanged}
    added = {passage: terms_of(passage) for passage in new if passage.stored not in unchanged}
    terms = set().union(*added.values())
    if gone:
        tx.rows("questions/delete_passages", ids=list(gone))
        if unsure := set().union(*gone.values()) - terms:
            tx.rows("questions/delete_unused_terms", ids=sorted(unsure))
    tx.add(schema.TERM, [(term,) for term in sorted(terms)])
    tx.add(schema.PASSAGE, [passage.stored for passage in added])
    tx.add(schema.INDEXES, sorted((term, passage.id) for passage, own in added.items() for term in own))
