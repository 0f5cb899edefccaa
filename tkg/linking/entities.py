"""Ties each way of writing a name to one entity, which has a kind."""

from collections.abc import Iterable, Sequence

from tkg.graph import Transaction
from tkg.graph.linked_schema import ALIAS_OF
from tkg.graph.schema import ENTITY
from tkg.linking.articles import Article
from tkg.zh.dictionary import Dictionary
from tkg.zh.names import Kind, names_in


def link_entities(tx: Transaction, articles: Sequence[Article], dictionary: Dictionary) -> None:
    """What an argument names depends on its words alone, so each is resolved once."""
    resolved = {argument: names for article in articles for argument, names in article.names.items()}
    kinds: dict[str, Kind] = {name.text: name.kind for names in resolved.values() for name in names}
    # A short form may read as another kind than the full name. Its own reading decides, whichever came first.
    for text in kinds:
        kinds[text] = next((name.kind for name in names_in(text, dictionary) if name.text == text), kinds[text])
    stored = dict(map(tuple, tx.rows("linking/entities", names=sorted(kinds)))) if kinds else {}
    tx.update(ENTITY, ["kind"], [(name, kinds[name]) for name, kind in stored.items() if kind is None])
    tx.add(ENTITY, [(name, kind) for name, kind in kinds.items() if name not in stored])
    aliases = {(argument, name.text) for argument, names in resolved.items() for name in names if name.text != argument}
    known = tx.each("linking/aliases", sorted({argument for argument, name in aliases if name in stored}))
    tx.add(ALIAS_OF, sorted(aliases.difference(map(tuple, known))))


def unlink_entities(tx: Transaction, documents: Iterable[str]) -> None:
    """Drop the aliases that only these documents use, and the entities that are then neither used nor named."""
    leaving = set(documents)
    names = sorted({name for _, name in tx.each("linking/arguments", sorted(leaving))})

    def is_used(name: str) -> bool:
        return bool(tx.rows("linking/other_use", name=name, documents=sorted(leaving)))

    aliases = [(alias, name) for alias, name in tx.each("linking/aliases", names) if not is_used(alias)]
    tx.remove(ALIAS_OF, aliases)
    orphans = sorted({name for _, name in aliases} - set(names))
    unused = [name for name in orphans if not is_used(name) and not tx.rows("linking/first_alias", name=name)]
    tx.remove(ENTITY, [(name,) for name in unused])
