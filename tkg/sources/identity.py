"""Which items are one article, and which of its versions the graph keeps. docs/sources.md gives the same rules.

No single field decides. Feeds reuse and change their guids, tables number their rows from 1, and links come with
tracking parameters. Where the evidence is mixed the items stay apart, since a copy does less harm than a loss.
"""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property

from tkg.records import Document
from tkg.sources.addresses import canonical_link, site_of
from tkg.sources.items import Arrival
from tkg.times.interval import days_between
from tkg.zh.publishing import CUT_OFF, SENTENCE_END, is_notice

_OWN_SUFFIX = re.compile(r"~[0-9a-f]{8}$")
_CONTENT_ID = re.compile("[0-9a-f]{16}")
_ROW_NUMBER = re.compile(r"\d{1,6}")
_NOT_WORDS = re.compile(r"[\W_]+")

_OPENINGS = (6, 24)
"""Lengths of a text's beginning under which an item with no id and no link is found again."""
_TELLING_TITLE = 5
"""A shorter title, such as that of every news flash, is no evidence."""
_UPDATE_DAYS = 3
"""For how long a publisher goes on updating an article under new dates."""
_LONGEST_STUB = 200
_SUMMARY_SHARE = 0.6
_FRAGMENT_SHARE = 0.35
"""A feed's summary, and any other text, replace no text of which they are less than these shares."""


def keys(document: Document) -> list[str]:
    """The digests under which the graph finds a document again, besides its id. They are part of the stored format."""
    profile = _Profile(document)
    parts = [f"text {profile.words or document.text}"]
    if profile.source_id != document.id:
        parts.append(f"id {profile.source_id}")
    if profile.link:
        parts.append(f"link {profile.link}")
    if profile.title:
        parts.append(f"title {(document.published or '')[:10]} {profile.title}")
    if profile.is_anonymous:
        parts += _openings(profile)
    return [_digest(part) for part in parts]


def search_keys(arrival: Arrival) -> list[str]:
    """The keys of the stored documents that may be this item's article."""
    if arrival.origin == "caller":
        return []
    profile = _Profile(arrival.document)
    parts = [f"id {arrival.document.id}", *_openings(profile)]
    if profile.title:
        parts.append(f"title  {profile.title}")
    return list(dict.fromkeys([*keys(arrival.document), *map(_digest, parts)]))


def separate_id(document: Document) -> str:
    """The id of an article whose own id belongs to another."""
    content = "\n".join([document.text, document.published or "", document.title or "", document.url or ""])
    return f"{document.id}~{_digest(content)[:8]}"


def find_article(arrival: Arrival, candidates: list[Document], side_by_side: set[str]) -> Document | None:
    """The candidate that the item is a version of, if any.

    `side_by_side` holds the ids of those that stand in the same file or feed as the item.
    """
    item = _Profile(arrival.document)
    pairs = (_Pair(arrival, item, _Profile(each), each.id in side_by_side) for each in candidates)
    best = max((pair for pair in pairs if pair.is_one_article()), key=_Pair.closeness, default=None)
    return best.old.document if best else None


def merge(arrival: Arrival, stored: Document) -> tuple[Document, str | None]:
    """What to store once an item has arrived for a stored article, and a warning if its text was turned down.

    The item's fields replace the stored ones, except where they are missing or worse.
    """
    new = arrival.document
    pair = _Pair(arrival, _Profile(new), _Profile(stored), side_by_side=False)
    publisher = new.publisher or stored.publisher
    # A site's feeds and pages each spell its name their own way. Only a bare host name gives way to theirs.
    is_named = stored.publisher and stored.publisher != site_of(stored.url)
    if is_named and (arrival.origin in ("feed", "page") or publisher == site_of(new.url)):
        publisher = stored.publisher
    if (flaw := pair.flaw()) is not None:
        filled = {field: getattr(stored, field) or getattr(new, field) for field in ("published", "title", "url")}
        return replace(stored, **filled, publisher=stored.publisher or publisher), flaw or None
    exact = arrival.origin == "caller" or new.triggers is not None
    return Document(
        id=stored.id,
        text=stored.text if not exact and "".join(new.text.split()) == "".join(stored.text.split()) else new.text,
        published=pair.date(),
        title=new.title or stored.title,
        url=new.url if new.url and (exact or not stored.url or (pair.same_id and pair.other_link)) else stored.url,
        triggers=new.triggers,
        publisher=publisher,
    ), None


def is_part_of(document: Document, other: Document) -> bool:
    """Whether the other text holds all of this one and more, as a later version of an article often does."""
    words, more = _words(document.text), _words(other.text)
    return words != more and words in more


def tells_of(page: str, blurb: str) -> bool:
    """Whether a fetched page may be the article that a feed's title or summary announces."""
    from tkg.zh.script import fold

    wanted, found = (_pairs(_words(fold(text))) for text in (blurb, page))
    return len(wanted & found) >= 0.15 * len(wanted)


class _Profile:
    """A document's fields in the forms that are compared."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.source_id = _OWN_SUFFIX.sub("", document.id)
        self.link = canonical_link(document.url)
        self.title = _words(document.title or "")
        self.is_anonymous = not self.link and bool(_CONTENT_ID.fullmatch(self.source_id))
        self.has_own_id = not self.is_anonymous and (not self.link or canonical_link(self.source_id) != self.link)

    @cached_property
    def words(self) -> str:
        return _words(self.document.text)

    @cached_property
    def shingles(self) -> set[str]:
        return {self.words[start : start + 3] for start in range(max(len(self.words) - 2, 1))}


@dataclass
class _Pair:
    """An item, and a stored document that may be the same article."""

    arrival: Arrival
    new: _Profile
    old: _Profile
    side_by_side: bool

    def __post_init__(self) -> None:
        new, old = self.new, self.old
        self.same_id = new.document.id in (old.document.id, old.source_id)
        self.other_id = not self.same_id and new.has_own_id and old.has_own_id
        self.same_title = bool(new.title) and new.title == old.title
        self.other_title = bool(new.title and old.title) and not self.same_title
        self.same_link = bool(new.link) and new.link == old.link
        self.other_link = bool(new.link and old.link) and not self.same_link
        # Only a date of publication tells articles apart; that of an update, or of --published, does not.
        dates = new.document.published, old.document.published
        self.other_time = self.arrival.dated_by == "publication" and _order(*dates) != 0
        self.days_apart = abs(days_between(*dates)) if self.other_time else 0

    def is_one_article(self) -> bool:
        if self.arrival.origin == "caller":
            return self.new.document.id == self.old.document.id
        if self.same_id and self.new.is_anonymous and self.same_text:
            return True
        if self._from_other_publishers():
            return False
        if self.arrival.origin == "record" and self.new.has_own_id and not self.same_id:
            return self._is_renumbered()
        return self._is_version() if self.same_id or self.same_link else self._is_copy()

    def closeness(self) -> tuple[bool, bool, bool, bool, float]:
        exact_id = self.new.document.id == self.old.document.id
        return self.same_text, not self.other_time, self.same_id, exact_id and self.same_text, self.overlap

    @property
    def same_text(self) -> bool:
        return self.new.words == self.old.words

    @cached_property
    def overlap(self) -> float:
        """The share of the shorter text that is also in the longer."""
        if self.same_text:
            return 1.0
        new, old = self.new.shingles, self.old.shingles
        return len(new & old) / min(len(new), len(old))

    def _from_other_publishers(self) -> bool:
        """A reprint is a document of its own."""
        new, old = self.new.document, self.old.document
        other_publisher = bool(new.publisher and old.publisher) and new.publisher != old.publisher
        if self.other_link:
            has_moved = self.same_id and new.publisher == old.publisher
            return site_of(new.url) != site_of(old.url) and not has_moved
        return other_publisher and not self.same_link and not (self.same_id and self.same_text)

    def _is_renumbered(self) -> bool:
        """A table's or a JSON record's own id is believed, unless the very same article is stored under another."""
        if self.other_title or self.days_apart:
            return False
        if self.same_link:
            return self.same_text or (not self.old.has_own_id and self._is_version())
        if self.other_link or self.side_by_side:
            return False
        if self.same_text and _ROW_NUMBER.fullmatch(self.new.source_id):
            return True
        return self.old.is_anonymous and not self.same_text and self.new.words.startswith(self.old.words)

    def _is_version(self) -> bool:
        """With an id or a link in common: the more the other fields differ, the more of the text has to agree."""
        if self.side_by_side and self.arrival.origin == "feed":
            differing = self.other_id or self.other_link or self.other_title or (self.other_time and self.overlap < 0.9)
            if self.days_apart or (differing and not self.same_text):
                return False
        if self.same_text or (not self.other_link and self._is_notice()):
            return True
        if self.other_link:
            return not self.other_time and not self.side_by_side and self.overlap >= (0.9 if self.other_title else 0.6)
        shorter, longer = sorted((len(self.new.words), len(self.old.words)))
        if self.days_apart:
            # An updated story grows, while a daily bulletin fills its template with other figures.
            has_grown, is_soon = longer > 1.2 * shorter, self.days_apart <= _UPDATE_DAYS
            if has_grown and (is_soon or not self.other_title):
                return self.overlap >= 0.7
            return self.overlap >= (0.85 if is_soon and not self.other_title else 0.95)
        is_fragment = self.same_id and self.new.has_own_id and shorter < _FRAGMENT_SHARE * longer
        if self.same_title and (len(self.new.title) >= _TELLING_TITLE or is_fragment):
            is_doubtful = self.side_by_side or self.other_time or self.other_id
            return not is_doubtful or self.overlap >= 0.25
        published = self.new.document.published
        same_date = bool(published) and published == self.old.document.published and not self.side_by_side
        if same_date and self.same_link and "T" in str(published):
            return self.overlap >= 0.25
        if self.other_title:
            return self.overlap >= (0.4 if _dice(self.new.title, self.old.title) >= 0.6 else 0.6)
        is_telling = same_date and self.same_id and not _ROW_NUMBER.fullmatch(self.new.source_id)
        return self.overlap >= (0.35 if is_telling else 0.5) or self.arrival.extent == "stand-in"

    def _is_copy(self) -> bool:
        """With neither id nor link in common, nearly all else has to agree."""
        if self.other_title or self.days_apart or (self.other_link and not self.same_title):
            return False
        if self.same_text:
            return True
        if self.side_by_side:
            return False
        if self.same_title and len(self.new.title) >= _TELLING_TITLE:
            return self.overlap >= 0.85 and not (self.other_link and self.other_time)
        shorter, longer = sorted((self.new, self.old), key=lambda profile: len(profile.words))
        return shorter.is_anonymous and longer.words.startswith(shorter.words)

    def _is_notice(self) -> bool:
        from tkg.zh.script import fold

        new, old = self.new.document, self.old.document
        # In any wording, a page that has lost its date and has a few other words is not the article.
        is_undated = self.arrival.origin == "page" and self.arrival.dated_by == "option" and bool(old.published)
        is_stub = is_undated and len(new.text) < min(_LONGEST_STUB, len(old.text)) and self.overlap < 0.1
        return is_stub or is_notice(fold(new.text[:1_000]))

    def flaw(self) -> str | None:
        """Why the item's text must not replace the stored one: None if it may, and empty if that needs no warning."""
        new, old = self.new.document, self.old.document
        if self.arrival.origin == "caller" or self.same_text:
            return None
        if self.arrival.extent == "stand-in":
            return ""
        if self._is_notice():
            return "it is a site's notice, not the article"
        share = len(self.new.words) / max(len(self.old.words), 1)
        cut_off = CUT_OFF.search(new.text[-20:]) is not None
        is_opening = self.old.words.startswith(self.new.words)
        if cut_off or self.arrival.extent == "summary":
            is_cut = is_opening or (cut_off and not CUT_OFF.search(old.text[-20:]) and share < 1)
            if is_cut or share < _SUMMARY_SHARE:
                return ""
        ends_midway = not SENTENCE_END.search(new.text.rstrip()) and f"{new.text.rstrip()}\n" not in old.text
        if is_opening and (ends_midway or (self.new.is_anonymous and self.arrival.origin == "record")):
            return "it is only the beginning of the stored text"
        if share < _FRAGMENT_SHARE:
            return "it is far shorter than the stored text"
        dates = new.published, old.published
        is_older = self.arrival.dated_by != "option" and _order(*dates) < 0 and days_between(*dates) <= _UPDATE_DAYS
        return "it is older than the stored text" if is_older and share < 1.5 else None

    def date(self) -> str | None:
        """Every relative time hangs on the date, so only a new date of publication moves it."""
        new, old = self.new.document.published, self.old.document.published
        if not new or not old:
            return new or old
        if self.arrival.dated_by != "publication" or (old.startswith(new) and self.arrival.origin != "caller"):
            return old
        # Sites stamp an article anew when they rebuild a feed or mend a word. Its 昨天 still counts from the first day.
        restamped = self.arrival.origin in ("feed", "page") and _order(new, old) > 0 and self.overlap >= 0.9
        return old if restamped else new


def _words(text: str) -> str:
    return _NOT_WORDS.sub("", text).casefold()


def _openings(profile: _Profile) -> list[str]:
    return [f"opening {profile.words[:length]}" for length in _OPENINGS if len(profile.words) >= length]


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _pairs(words: str) -> set[str]:
    return {words[start : start + 2] for start in range(len(words) - 1)} or {words}


def _dice(a: str, b: str) -> float:
    first, second = _pairs(a), _pairs(b)
    return 2 * len(first & second) / (len(first) + len(second))


def _order(a: str | None, b: str | None) -> int:
    """-1, 0 or 1, to the minute or as far as both dates go; 0 if either is missing."""
    if not a or not b:
        return 0
    length = min(len(a), len(b), len("2024-03-12T20:00"))
    return (a[:length] > b[:length]) - (a[:length] < b[:length])
