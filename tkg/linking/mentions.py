"""An article's real events as reports: what each claims, how its date is known, and how prominent it is."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from tkg.graph.rows import node_id
from tkg.linking.reports import Dating, Report, Stance
from tkg.linking.term_weights import Vector, cosine, unit_vector
from tkg.records import Analysis, DateCorrection, Event, Span, Time
from tkg.times.interval import Interval
from tkg.times.stated import is_estimate, periods, stated_times
from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.lines import clauses, event_line, headline_line
from tkg.zh.sentences import CLAUSE_END, Sentences
from tkg.zh.stances import Cue, cue_in, looks_back
from tkg.zh.terms import terms

_MINOR_TYPES = {"say": 0.75, "perceive": 0.75, "other": 0.85}
"""Factors on the prominence of an event whose sentence has another to offer."""
_NEWS_AGE = timedelta(days=7)
_KNOWN_ALREADY = 0.45
"""The same, for a mention that only looks back."""


class Mention(NamedTuple):
    report: Report
    offset: int
    """Where it stands in the text; 0 in the headline."""
    chain: str
    """Shared by the article's mentions of one happening: as the event model has it, until `with_chains` decides."""
    arguments: tuple[str, str, str]
    """Its agent, patient and place; each may be empty."""
    looks_back: bool
    terms: Sequence[str]
    """Those of its line."""


def read_mentions(
    analysis: Analysis, sentences: Sentences, briefs: Sequence[tuple[int, Vector]], dictionary: Dictionary
) -> tuple[list[Mention], list[Report]]:
    """The mentions, with the headline's last, and the sentences that postpone, cancel or deny something."""
    reader = _Reader(analysis, dictionary)
    by_sentence: dict[int, list[Event]] = defaultdict(list)
    for event in analysis.events:
        by_sentence[sentences.index(event.start)].append(event)
    starts = [start for start, _ in briefs]
    mentions: list[Mention] = []
    brief, rank = 0, 0
    for number, (start, end) in enumerate(sentences.spans):
        if (now := max(bisect_right(starts, start) - 1, 0)) != brief:
            brief, rank = now, 0
        place = (0.9 if len(briefs) == 1 else 0.6) / (1 + 0.3 * rank)
        found = list(
            reader.sentence(sentences.text[start:end].rstrip(), start, by_sentence[number], place, briefs[brief][1])
        )
        rank += bool(found)
        mentions += found
    if title := analysis.document.title:
        mentions += reader.sentence(title, None, analysis.title_events, 1.0, briefs[0][1])
    return mentions, reader.updates


class _Reader:
    def __init__(self, analysis: Analysis, dictionary: Dictionary) -> None:
        self.updates: list[Report] = []
        self._document = analysis.document
        self._dictionary = dictionary
        self._times = analysis.times
        self._time_starts = [time.start for time in analysis.times]
        self._time_ids = {time.id: time for time in analysis.times}
        self._stated = stated_times(self._document.text, analysis.times, analysis.events)
        self._periods = periods(self._document.text, analysis.times)
        self._corrected = {one.event for one in analysis.corrections if isinstance(one, DateCorrection)}
        self._published = Interval.covering(self._document.published[:10]) if self._document.published else Interval()

    def sentence(
        self, sentence: str, start: int | None, events: Sequence[Event], place: float, subject: Vector
    ) -> Iterator[Mention]:
        """The mentions of the sentence at `start`, or of the headline if that is None."""
        origin, text = start or 0, plain(sentence)
        within = slice(bisect_left(self._time_starts, origin), bisect_left(self._time_starts, origin + len(text)))
        times = () if start is None else self._times[within]
        cue = cue_in(text)
        new_date = self._note_update(sentence, cue, times, origin) if cue else None
        # A user's correction gives an unreal event bounds, and so makes it real.
        real = [event for event in events if event.status != "unreal" or event.earliest or event.latest]
        parts = clauses(text) if real and start is not None else []
        lines: dict[Span, list[str]] = {}
        triggers = {event.id: (event.start - origin, event.end - origin) for event in real}
        changed = {event.id for event in real if cue and _is_about(cue, triggers[event.id], event)}
        if cue and new_date and not changed:
            # With no event for the plan itself, the word that moves it stands for it: 延期 in 延期到10月8日启用.
            changed = {id for id, (first, end) in triggers.items() if first < cue.end <= end + 1}
        for number, event in enumerate(real):
            trigger = triggers[event.id]
            if start is None:
                line = headline_line(text)
            else:
                actors = [argument.start - origin for argument in event.args if argument.role != "place"]
                spans = [(time.start - origin, time.end - origin) for time in times]
                line = event_line(text, parts, trigger, actors, spans, event.type == "say")
            if line not in lines:
                lines[line] = terms(sentence[slice(*line)], self._dictionary)
            relevance = min(2 * cosine(unit_vector(dict.fromkeys(lines[line], 1)), subject), 1.0)
            minor = _MINOR_TYPES.get(event.type, 1.0) if len(real) > 1 else 1.0
            known = looks_back(text, trigger)
            minor *= _KNOWN_ALREADY if known else 1.0
            prominence = place * (0.4 + 0.6 * relevance) * minor * max(1 - 0.03 * number, 0.7)

            stance, dating, interval = self._stance(event), self._dating(event), self._interval(event)
            if known and dating != "corrected" and stance != "planned" and not self._is_dated_beside(event):
                # The date that it has taken over is that of the article's news, which is something else.
                dating, interval = "inferred", Interval(latest=self._published.latest)
            if start is None and dating == "carried" and not event.same_as and self._is_long_past(interval):
                # A headline is news, so a date that it has only borrowed from the lead's background is not its own.
                dating, interval = "inferred", Interval(latest=self._published.latest)
            if cue and dating != "corrected" and event.id in changed:
                stance = "planned" if cue.change == "postponed" else cue.change
                interval, dating = (new_date, "stated") if new_date else (interval, dating)
            document = self._document
            report = Report(
                node_id(document.id, event.id), document.id, document.published, start is None, event.type, event.text,
                sentence, *interval.bounds, stance, dating, round(prominence, 3), *line,
            )  # fmt: skip
            roles = {argument.role: argument.text for argument in event.args}
            named = roles.get("agent", ""), roles.get("patient", ""), roles.get("place", "")
            yield Mention(
                report, 0 if start is None else event.start, event.same_as or event.id, named, known, lines[line]
            )

    def _note_update(self, sentence: str, cue: Cue, times: Sequence[Time], origin: int) -> Interval | None:
        """Keep the sentence as an update, and return the new date of a postponement."""
        later = [time for time in times if 0 <= time.start - origin - cue.end <= 3 and time.earliest and time.latest]
        moved = Interval.of(later[0]) if cue.change == "postponed" and later and later[0].type != "DURATION" else None
        id, published, bounds = self._document.id, self._document.published, (moved or Interval()).bounds
        self.updates.append(
            Report(id, id, published, False, "other", "", sentence, *bounds, cue.change, "stated", 0.0, *cue.scope)
        )
        return moved

    def _stance(self, event: Event) -> Stance:
        if event.status == "future" or self._published.is_before(Interval.of(event)):
            return "planned"
        return "ongoing" if event.status == "ongoing" else "happened"

    def _interval(self, event: Event) -> Interval:
        """What goes on from a stated day, as a ban does in 自3日起, stands on that day."""
        own, time = Interval.of(event), self._stated.get(event.id)
        stated = self._periods[time.id] if time and event.id not in self._corrected else own
        return stated if stated.day and not own.day and stated.earliest == own.earliest else own

    def _dating(self, event: Event) -> Dating:
        if event.id in self._corrected:
            return "corrected"
        time = self._time_ids.get(event.time or "")
        if time is None or time.type not in ("DATE", "TIME") or is_estimate(time):
            return "inferred"
        return "stated" if event.id in self._stated else "carried"

    def _is_long_past(self, interval: Interval) -> bool:
        day = self._published.day
        return day is not None and interval.latest < (date.fromisoformat(day) - _NEWS_AGE).isoformat()

    def _is_dated_beside(self, event: Event) -> bool:
        """Whether the event's own clause holds its date, as in 5日的地震后."""
        time = self._stated.get(event.id)
        return time is not None and not CLAUSE_END.search(self._document.text, time.end, max(event.start, time.end))


def _is_about(cue: Cue, trigger: Span, event: Event) -> bool:
    """Whether the event is what the cue denies or moves, and not the announcement of that."""
    inside = cue.scope[0] <= trigger[0] and trigger[1] <= cue.scope[1] and not trigger[0] < cue.end <= trigger[1] + 1
    if cue.change == "denied":
        return inside and event.type != "say"
    return inside and (event.status == "future" or event.type in ("hold", "meet", "build"))
