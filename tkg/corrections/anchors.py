"""Finding a corrected event's words again in a revised text.

The words must stand in much the same clause, under the same date. Where that is in doubt they count as gone: a dormant
correction is reported and can be made again, while one on the wrong event would go unnoticed.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache

from tkg.corrections.entries import Anchor, Context, Entry, Profile
from tkg.records import Analysis, Document, Event, Span, Time
from tkg.sources.addresses import canonical_link
from tkg.times.interval import Interval
from tkg.zh.revisions import OTHER_EVENT
from tkg.zh.script import fold
from tkg.zh.sentences import Sentences, clause_span

LEAD = 12
"""A clause with fewer characters than this says too little, so the clauses before it are compared too."""
RIVALS, COMPARED = 8, 60
"""An anchor keeps the most alike of the nearest other occurrences of its words."""
EXCERPTS, EXCERPT_LENGTH = 16, 6

_FIGURE = re.compile(r"[0-9]+")


class _Text:
    """An article's text or its title, folded, so that a change of script or width is no change."""

    def __init__(self, analysis: Analysis, in_title: bool) -> None:
        self.raw = (analysis.document.title or "") if in_title else analysis.document.text
        self.folded = fold(self.raw)
        self.digest = _digest(self.raw)
        self.sentences = Sentences(self.folded)
        self.times = () if in_title else analysis.times
        self.context = cache(self._context)

    def occurrences(self, words: str) -> Iterator[Span]:
        return (match.span() for match in re.finditer(re.escape(fold(words)), self.folded))

    def _context(self, start: int, end: int) -> Context:
        opening, closing = self.sentences.span(start)
        dates = _dates(self.times, opening, closing)
        dated = {offset for time in dates for offset in range(time.start, time.end)}
        first, last = clause_span(self.folded, start, end)
        while True:
            lead = "".join(self.folded[i] for i in range(first, last) if i not in dated and self.folded[i].isalnum())
            if len(lead) >= LEAD or first <= opening:
                break
            first = clause_span(self.folded, first - 1, first - 1)[0]
        sentence = self.folded[opening:closing].strip()
        previous = self.sentences.around(opening - 1)[-2 * LEAD :] if self.sentences.index(start) else ""
        if time := _nearest(dates, start, last):
            return Context(lead, sentence, previous, fold(time.text), time.earliest, time.latest)
        return Context(lead, sentence, previous)


def date_of(analysis: Analysis, start: int, end: int) -> Time | None:
    """The date that their sentence gives to some words of the text."""
    text = analysis.document.text
    return _nearest(_dates(analysis.times, *Sentences(text).span(start)), start, clause_span(text, start, end)[1])


def anchors_of(analysis: Analysis, events: Iterable[Event]) -> list[Anchor]:
    texts = {in_title: _Text(analysis, in_title) for in_title in (False, True)}
    anchors = []
    for event in events:
        in_title = event in analysis.title_events
        text = texts[in_title]
        context = text.context(event.start, event.end)
        spans = sorted(text.occurrences(event.text), key=lambda span: abs(span[0] - event.start))
        others = [text.context(*span) for span in spans[1 : 1 + COMPARED]]
        alike = [(SequenceMatcher(None, context.lead, other.lead).quick_ratio(), other) for other in others]
        rivals = [other for share, other in sorted(alike, key=lambda pair: -pair[0])[:RIVALS] if share >= 0.5]
        place = analysis.document.id, event.text, event.start, in_title, text.digest
        anchors.append(Anchor(*place, event.type, event.status, context, rivals, event.id))
    return anchors


def locate(anchors: Sequence[Anchor], analysis: Analysis) -> list[Span | None]:
    """Where each anchor's words stand in the analysis's text or title, or None if they are gone."""
    texts = {in_title: _Text(analysis, in_title) for in_title in {anchor.in_title for anchor in anchors}}
    return [_locate(anchor, texts[anchor.in_title]) for anchor in anchors]


def profile_of(document: Document, *dates: str | None) -> Profile:
    text = fold(document.text)
    step = max(len(text) // EXCERPTS, EXCERPT_LENGTH)
    excerpts = [text[start : start + EXCERPT_LENGTH] for start in range(0, len(text), step)][:EXCERPTS]
    days = [date.partition("T")[0] for date in (document.published, *dates) if date]
    return Profile(_digest(document.text), excerpts, days, document.url, document.publisher)


def is_about(entry: Entry, document: Document) -> bool:
    """Whether a document is the article that a correction of a whole article was made on, or a version of it."""
    known = entry.article
    if known is None:
        return False
    same_text, same_title = known.digest == _digest(document.text), entry.title == (document.title or "")
    same_day = not document.published or not known.days or document.published.partition("T")[0] in known.days
    same_link = known.url is not None and canonical_link(known.url) == canonical_link(document.url)
    # An article whose id was taken is stored with a suffix after a tilde.
    if not same_link and document.id not in (entry.document, entry.document.rpartition("~")[0]):
        is_linked = known.url and document.url
        return same_text and same_title and same_day and known.publisher == document.publisher and not is_linked
    if same_text or not same_day:
        return same_text
    text = fold(document.text)
    shared = sum(excerpt in text for excerpt in known.excerpts) / len(known.excerpts)
    return shared > 0 if entry.title and same_title else shared >= 0.6


@lru_cache(maxsize=4)
def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _locate(anchor: Anchor, text: _Text) -> Span | None:
    if anchor.digest == text.digest:
        return anchor.start, anchor.start + len(anchor.words)
    contexts = {span: text.context(*span) for span in text.occurrences(anchor.words)}
    own = {span: _likeness(anchor.context, one) for span, one in contexts.items() if _same_event(anchor, one)}
    most = max(own.values(), default=None)
    best = [span for span, likeness in own.items() if likeness == most]
    if len(best) == 1 and all(own[best[0]] > _likeness(rival, contexts[best[0]]) for rival in anchor.rivals):
        return best[0]
    return None


def _same_event(anchor: Anchor, new: Context) -> bool:
    """Words may have been put in or left out, and a figure or one character mended; no name or date may differ."""
    old = anchor.context
    if old.date and new.date and old.date != new.date and not _same_period(old, new):
        return False
    # A sentence as bare as 随后发生爆炸 leaves it to the one before to say what it is about.
    bare = len(old.lead) < len(anchor.words) + 5 and not old.date
    if bare and old.previous and _ratio(old.previous, new.previous) < 0.6:
        return False
    if old.sentence == new.sentence:
        return True
    if set(OTHER_EVENT.findall(old.lead)) != set(OTHER_EVENT.findall(new.lead)):
        return False
    before, after = _FIGURE.sub("0", old.lead), _FIGURE.sub("0", new.lead)
    shorter, longer = sorted((len(before), len(after)))
    if shorter < len(anchor.words) + 3:
        return False
    if (old.date is None) != (new.date is None):
        return before == after
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    replaced = sum(max(b - a, d - c) for tag, a, b, c, d in matcher.get_opcodes() if tag == "replace")
    shared = sum(block.size for block in matcher.get_matching_blocks())
    return replaced <= (1 if shorter >= LEAD else 0) and shared >= 0.8 * shorter and shared >= 0.5 * longer


def _same_period(old: Context, new: Context) -> bool:
    """One date is the other told more finely, as 3月2日上午 is of 3月2日. A year or a month is too wide to tell."""
    one, other = Interval.of(old), Interval.of(new)
    return one.day is not None and one.day == other.day


def _likeness(one: Context, other: Context) -> tuple[float, float]:
    """The sentences before them count only between sentences that are equally alike."""
    return _ratio(one.lead, other.lead) + _ratio(one.sentence, other.sentence), _ratio(one.previous, other.previous)


def _ratio(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def _dates(times: Iterable[Time], opening: int, closing: int) -> list[Time]:
    return [time for time in times if opening <= time.start < closing and time.type in ("DATE", "TIME")]


def _nearest(dates: Sequence[Time], start: int, clause_end: int) -> Time | None:
    """The last date before some words, else the first one after them in their clause."""
    before = [time for time in dates if time.start < start]
    return before[-1] if before else next((time for time in dates if time.start < clause_end), None)
