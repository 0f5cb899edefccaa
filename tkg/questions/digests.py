"""An analysed document as the passages and terms of the index."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tkg.graph.packing import pack
from tkg.ordering import in_order
from tkg.questions.index import day_term, passage_id
from tkg.questions.passages import CARRIED, CORRECTED, STATED, UNDATED, Passage, day_number
from tkg.questions.sameness import block, is_linkable
from tkg.records import Analysis, DateCorrection, Event, Relation, Span, Time
from tkg.zh import topics
from tkg.zh.briefs import briefs, is_headline
from tkg.zh.questions import DATES_ANOTHER, UP_TO
from tkg.zh.sentences import Sentences

LONGEST_PASSAGE = 4000
"""A longer piece is cut between sentences, so that a question reads a bounded amount."""

_Timing = tuple[int, int | None, str | None, int | None]


def passages_of(analysis: Analysis) -> list[Passage]:
    document = analysis.document
    title = " ".join((document.title or "").split())
    words = topics.plain(document.text)
    parts = list(_parts(topics.plain(title), words))
    starts = [start for (start, _), _ in parts]
    part_of = {event.id: bisect_right(starts, event.start) - 1 for event in analysis.events}
    events, relations = defaultdict(list), defaultdict(list)
    for event in analysis.events:
        events[part_of[event.id]].append(event)
    for relation in analysis.relations:
        for part in {part_of[relation.source], part_of[relation.target]}:
            relations[part].append(relation)
    timing = _timing(analysis, words)
    passages = []
    for number, ((start, end), titled) in enumerate(parts):
        heading = f"{title if titled else ''}\n"
        text, searched = heading + document.text[start:end], topics.plain(heading) + words[start:end]
        heading_end, lead_end = _opening(searched)
        digest = {
            "text": None if text == searched else text,
            "title": document.title,
            "url": document.url,
            "parts": len(parts),
            "heading_end": heading_end,
            "lead_end": lead_end,
            "events": [_event(e, timing[e.id], (start, end), len(heading) - start) for e in events[number]],
        }
        key = passage_id(document.id, number)
        passages.append(Passage(key, document.published or "", searched, pack(digest), _edges(relations[number])))
    return passages


def terms_of(passage: Passage) -> set[str]:
    """The words of its headlines, lead, triggers and arguments, and the days and blocks of its events."""
    mentions = [mention for mention in passage.mentions if mention.placed]
    if not mentions:
        return set()
    spans = [(0, passage.lead_end)]
    for mention in mentions:
        spans += [(mention.start, mention.end), *((start, end) for _, start, end in mention.args)]
    words = " ".join(passage.words[start:end] for start, end in spans)
    return (
        set(filter(topics.is_telling, topics.bigrams(words)))
        | {topics.kind(word) for word in topics.HAPPENING.findall(words)}
        | {day_term(mention.moment) for mention in mentions}
        | {block(mention) for mention in mentions if is_linkable(mention)}
    )


def _parts(title: str, words: str) -> Iterator[tuple[Span, bool]]:
    """The spans of the passages, and whether the title speaks of each."""
    for start, end in briefs(title, words):
        titled, cut = start == 0, start
        if end - start > LONGEST_PASSAGE:
            for opening, closing in Sentences(words[start:end]).spans:
                if start + closing - cut > LONGEST_PASSAGE and start + opening > cut:
                    yield (cut, start + opening), titled
                    cut = start + opening
        yield (cut, end), titled


def _opening(words: str) -> tuple[int, int]:
    """Where the headlines end, and where the first sentence below them does."""
    title, *lines = words.split("\n")
    heading_end = len(title) + 1
    for line in lines[: min(len(lines) - 1, 3)]:
        if not is_headline(line) or not words[heading_end + len(line) :].strip():
            break
        heading_end += len(line) + 1
    return heading_end, heading_end + Sentences(words[heading_end:]).spans[0][1]


def _timing(analysis: Analysis, words: str) -> dict[str, _Timing]:
    """For each event, where its date comes from and how vague it is, and its moment and rank on a timeline."""
    dating = dict(_datings(analysis, words))
    later = defaultdict(list)
    for relation in analysis.relations:
        if relation.relation == "BEFORE":
            later[relation.source].append(relation.target)
        elif relation.relation == "AFTER":
            later[relation.target].append(relation.source)
    ordered = in_order(analysis)
    moments: dict[str, str | None] = {}
    for event in reversed(ordered):
        own = _moment(event, dating[event.id][0], analysis.document.published)
        moments[event.id] = min(filter(None, [own, *map(moments.get, later[event.id])]), default=None)
    ranks = {event.id: rank for rank, event in enumerate(ordered)}
    return {e.id: (*dating[e.id], moments.get(e.id), ranks.get(e.id)) for e in analysis.events}


def _datings(analysis: Analysis, words: str) -> Iterator[tuple[str, tuple[int, int | None]]]:
    times = {time.id: time for time in analysis.times if (time.value or "")[:1].isdigit()}
    corrected = {c.event: c for c in analysis.corrections if isinstance(c, DateCorrection)}
    starts = [event.start for event in analysis.events]
    for event in analysis.events:
        time = times.get(event.time or "")
        if correction := corrected.get(event.id):
            yield event.id, (CORRECTED, day_number(correction.latest) - day_number(correction.earliest))
        elif time and time.earliest and time.latest:
            dating = STATED if _is_stated(event, time, starts, words) else CARRIED
            yield event.id, (dating, day_number(time.latest) - day_number(time.earliest))
        else:
            yield event.id, (UNDATED, None)


def _is_stated(event: Event, time: Time, starts: list[int], words: str) -> bool:
    """The time stands in the event's sentence, and no event between them has taken it."""
    start, end = sorted((time.end, event.start))
    if end - start > 80 or "。" in (gap := words[start:end]) or "\n" in gap:
        return False
    # A trigger just before the event's is part of the same act: 宣誓就任.
    taken = bisect_left(starts, start) < bisect_left(starts, end - 4)
    return not taken and not DATES_ANOTHER.search(gap) and UP_TO not in words[max(time.start - 9, 0) : time.start]


def _moment(event: Event, dating: int, published: str | None) -> str | None:
    if dating:
        return event.earliest or event.latest
    # News tells of what is recent, so an event with no date stands as near to its report as its bounds allow.
    near = min(filter(None, (published, event.latest)), default=None)
    return max(filter(None, (near and f"{near[:10]}T00:00:00", event.earliest)), default=None)


def _event(event: Event, timing: _Timing, span: Span, shift: int) -> list[Any]:
    args = [[a.role, a.start + shift, a.end + shift] for a in event.args if span[0] <= a.start and a.end <= span[1]]
    trigger = (event.start + shift, event.end + shift)
    return [event.id, *trigger, event.type, event.status, event.earliest, event.latest, *timing, event.same_as, args]


def _edges(relations: Sequence[Relation]) -> str:
    reasons: dict[str, int] = {}
    rows = [
        [r.source, r.target, r.relation, r.confidence, reasons.setdefault(r.reason, len(reasons))] for r in relations
    ]
    return pack([list(reasons), rows])
