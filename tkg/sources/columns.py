"""Which column of a table, or key of a JSON object, holds which field."""

import re
import unicodedata
from functools import lru_cache

from tkg.zh.publishing import COLUMN_NAMES, DAY_WORD, TIME_WORD

VAGUE_NAMES = ["datetime", "date", DAY_WORD, TIME_WORD, "time", "timestamp", "createdat"]
"""Beside a column that names the publication, one of these is some other date, such as that of the crawl."""

# Best first; the Chinese names rank after the first of each list.
_ENGLISH_NAMES = {
    "text": "text content body fulltext article articlebody articletext maintext contenttext newscontent",
    "title": "title headline newstitle",
    "published": "published publishedat publishedon publisheddate publishedtime publishtime publishdate "
    "publicationdate publicationtime datepublished datepublish pubdate pubtime posttime " + " ".join(VAGUE_NAMES),
    "id": "id guid uuid docid documentid articleid newsid",
    "url": "url link permalink sourceurl",
    "publisher": "publisher publishername outlet medianame sitename site sourcename newssource media source",
}
_USUAL = {
    field: [names.split()[0], *COLUMN_NAMES[field].split(), *names.split()[1:]]
    for field, names in _ENGLISH_NAMES.items()
}

DAY_NAMES = {name for name in _USUAL["published"] if name.endswith((DAY_WORD, "date"))}
CLOCK_NAMES = {name for name in _USUAL["published"] if name.endswith((TIME_WORD, "time"))}


def plain_name(name: object) -> str:
    """Without case, spacing, marks, or a note in brackets: `Publish Time (UTC+8)` is `publishtime`."""
    text = unicodedata.normalize("NFKC", str(name)[:200]).casefold()
    if not text.isascii():
        from tkg.zh.script import fold

        text = fold(text)
    return re.sub(r"(?<=.)\(.*\)\W*$|[\W_]", "", text)


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
    """For each field, the names that may hold it, best first. A name that the user chose stands alone."""
    plain = {name: plain_name(name) for name in names}
    taken = {}
    for field, choice in chosen:
        if matching := [choice] if choice in plain else [name for name in names if plain[name] == plain_name(choice)]:
            taken[field] = matching
    free = [name for name in names if not any(name in matching for matching in taken.values())]
    return {
        field: taken.get(field)
        or sorted((name for name in free if plain[name] in usual), key=lambda name: usual.index(plain[name]))
        for field, usual in _USUAL.items()
    }
