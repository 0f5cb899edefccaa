"""What a user's X stands for: a period, or an event with its story."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from tkg.errors import NotFoundError, UsageError
from tkg.questions.answers import Row
from tkg.questions.calendar import Stretch
from tkg.questions.finding import Found, can_be, happenings_named
from tkg.questions.happenings import Happening, gather, note_rivals
from tkg.questions.index import Index
from tkg.questions.matching import matches
from tkg.questions.passages import Mention, Passage
from tkg.questions.phrases import Phrase
from tkg.questions.searching import indexed, scanned
from tkg.questions.stories import Story, closing, story_around, story_of_mention, story_of_phrase
from tkg.zh import questions as zh
from tkg.zh import topics

LONGEST_QUESTION = 200
ALTERNATIVES = 4
FEW_REPORTS = 5

_EVENT_ID = re.compile(r"(?s).+#e\d+")


@dataclass
class Target:
    x: Happening
    row: Row
    story: list[Mention]
    """Every mention of the story that is not of X."""
    alternatives: list[Row] = field(default_factory=list)
    phrase: Phrase | None = None

    def span(self) -> Stretch | None:
        """From X's start to its close, or else to the last report that it was going on."""
        best = self.x.best
        if best.earliest is None or not best.dating:
            return None
        if self.phrase and (end := closing(self.phrase, best, self.story)) and end.latest:
            return Stretch(best.earliest, end.latest)
        reports = (mention.passage.published for mention in self.x.mentions if mention.status == "ongoing")
        return Stretch(best.earliest, max(best.latest or best.earliest, *reports, ""))


class Reader:
    """Reads the X of a question, in one document or in all."""

    def __init__(self, index: Index, zone: str, document: str | None = None) -> None:
        self.index = index
        self.zone = zone
        self.document = None if document is None else index.document(document)
        self.has_read_clock = False

    def stretch(self, text: str) -> Stretch | None:
        self.has_read_clock |= self.index.as_of is None
        return read_stretch(text, self.zone, self.index.as_of)

    def mentions(self) -> list[Mention]:
        """The events on the document's timeline."""
        return [mention for passage in self.document or () for mention in passage.mentions if mention.placed]

    def date(self, x: str) -> Stretch | None:
        """The period, where X is plainly a date."""
        if not zh.LOOKS_LIKE_DATE.fullmatch(topics.plain(x).upper()):
            return None
        stretch = self.stretch(x)
        if stretch is None and re.fullmatch(r"\d{4}[-/年][\d\W年月日T]+", x):
            raise UsageError(f"{x} is not a date")
        return stretch

    def read(self, x: str, *, every_episode: bool = False) -> Target | Stretch:
        x = checked(x)
        try:
            return self.date(x) or self.event(x, every_episode=every_episode)
        except NotFoundError:
            if not _EVENT_ID.fullmatch(x) and (stretch := self.stretch(x)):
                return stretch
            raise

    def event(self, x: str, *, every_episode: bool = False) -> Target:
        x = checked(x)
        if mention := self.by_id(x):
            return self._of_mention(mention)
        phrase, passages, found = self.search(x, 1 + ALTERNATIVES)
        rows = found_rows(found)
        chosen = found[0].happening
        if self.document:
            return Target(chosen, rows[0], self._rest_of_document(chosen.best), rows[1:])
        story: Story = {}
        if every_episode or any(part.is_name for part in phrase.parts):
            story = story_of_phrase(self.index, phrase, found[0].subject, chosen, passages, every_episode=every_episode)
        # A bare 地震 names a kind, and few reports repeat all of 青川县6.1级地震, so the event itself leads to more.
        if len(story) < FEW_REPORTS:
            story = story_around(self.index, phrase, chosen.best) | story
        rivals = {mention for other in found[1:] for mention in other.happening.mentions}
        rest = _absorb(chosen, [mention for mentions in story.values() for mention in mentions], rivals)
        return Target(chosen, chosen.row(rows[0].confidence, rows[0].reason), rest, rows[1:], phrase)

    def by_id(self, x: str) -> Mention | None:
        if self.document and re.fullmatch(r"e\d+", x):
            x = f"{self.document[0].document}#{x}"
        if not _EVENT_ID.fullmatch(x):
            return None
        mention = self.index.mention(x)
        if self.document and mention.document != self.document[0].document:
            raise NotFoundError(f"{x} is not an event of the document {self.document[0].document}")
        return mention

    def search(self, words: str, most: int) -> tuple[Phrase, list[Passage], list[Found]]:
        """The happenings that the words name, best first, with the passages in which they were looked for."""
        spellings: list[tuple[str, Stretch | None]] = [(words, None)]
        if (dated := zh.DATE_FIRST.fullmatch(topics.plain(words))) and (stretch := self.stretch(dated[1])):
            spellings.insert(0, (dated[2], stretch))
            if zh.NO_YEAR.fullmatch(dated[1]):
                spellings.insert(1, (dated[2], Stretch(f"-{stretch.earliest[4:]}", f"-{stretch.latest[4:]}")))
        spellings += [(zh.in_chinese_numerals(text), stretch) for text, stretch in spellings]
        spellings += [(zh.DEGREE.sub("", text), stretch) for text, stretch in spellings]
        phrases = dict.fromkeys((Phrase.read(text), stretch) for text, stretch in spellings)
        for read in [None] if self.document else (indexed, scanned):
            for phrase, within in (one for one in phrases if one[0].parts):
                passages = read(self.index, phrase, within) if read else self.document or []
                named = happenings_named(phrase, passages) if read else _each_mention(phrase, passages)
                if found := list(islice((one for one in named if _lies_in(one.happening.best, within)), most)):
                    return phrase, passages, (self._openings(phrase, within, most) or found)
        where = f" in the document {self.document[0].document}" if self.document else ""
        raise NotFoundError(f"no event matches “{words}”{where}{self.index.by_then}")

    def _openings(self, phrase: Phrase, within: Stretch | None, most: int) -> list[Found]:
        if self.document or not zh.OCCASION.search(phrase.parts[-1].text):
            return []
        opening = Phrase((*phrase.parts, *Phrase.read("开幕").parts))
        named = happenings_named(opening, indexed(self.index, opening, within))
        dated = (one for one in named if one.happening.best.vagueness <= 1 and _lies_in(one.happening.best, within))
        return list(islice(dated, most))

    def _of_mention(self, mention: Mention) -> Target:
        x = Happening([mention])
        if self.document:
            rest = self._rest_of_document(mention)
        elif not mention.placed:
            rest = []
        else:
            story = [m for mentions in story_of_mention(self.index, mention).values() for m in mentions]
            alike = gather(m for m in story if m.kind == mention.kind or m.document == mention.document)
            x = next(happening for happening in alike if any(m.id == mention.id for m in happening.mentions))
            if mention.dating:
                x.best = mention
            note_rivals([x], alike)
            rest = _absorb(x, story, set())
        return Target(x, Happening(x.mentions, mention).row(1.0, "named by its id", x.disagreement), rest)

    def _rest_of_document(self, mention: Mention) -> list[Mention]:
        return [other for other in self.mentions() if other.id != mention.id]


def checked(text: str) -> str:
    text = text.strip()
    if not text:
        raise UsageError("the question is empty")
    if len(text) > LONGEST_QUESTION and not _EVENT_ID.fullmatch(text):
        raise UsageError(f"a question may have {LONGEST_QUESTION} characters, and this one has {len(text)}")
    if re.search("[\ud800-\udfff]", text):
        raise UsageError("the question is not valid Unicode text")
    return text


def read_stretch(text: str, zone: str, as_of: str | None = None) -> Stretch | None:
    """昨天 counts from `as_of`, or else from the clock."""
    from zoneinfo import ZoneInfo

    from tkg.times import read_period

    period = read_period(text, as_of or datetime.now(ZoneInfo(zone)).date())
    return Stretch(period.earliest, period.latest) if period else None


def found_rows(found: Sequence[Found]) -> list[Row]:
    """A happening's confidence is its share of the support that the best few have."""
    happenings = [one.happening for one in found]
    note_rivals(happenings, happenings)
    scores = [max(one.score, 0.01) for one in found]
    total = sum(scores[: 1 + ALTERNATIVES])
    rows = []
    for happening, score in zip(happenings, scores, strict=True):
        reports = len(happening.documents)
        reason = f"the words match {reports} reports of it" if reports > 1 else "the words match one report of it"
        rows.append(happening.row(min(score / total, 1.0), reason))
    return rows


def _each_mention(phrase: Phrase, passages: Sequence[Passage]) -> list[Found]:
    found = [match for passage in passages for match in matches(phrase, passage)]
    found.sort(key=lambda match: (-round(match.quality, 1), match.mention.same_as is not None))
    return [Found(Happening([match.mention]), match.quality, match.subject) for match in found]


def _lies_in(mention: Mention, stretch: Stretch | None) -> bool:
    if stretch and stretch.earliest.startswith("--"):
        # ISO 8601 writes a day of any year so.
        stretch = Stretch(mention.moment[:4] + stretch.earliest[1:], mention.moment[:4] + stretch.latest[1:])
    return stretch is None or (stretch.meets(mention) and mention.moment[:10] <= stretch.latest)


def _absorb(x: Happening, story: Sequence[Mention], rivals: set[Mention]) -> list[Mention]:
    """Add to X the story's further mentions of it, such as a bare 地震, and return the others."""
    known = {mention.id for mention in x.mentions}
    x.mentions += [
        mention
        for mention in story
        if mention.kind == x.best.kind
        and (mention.kind in topics.ONE_OFF or (mention.status == "future" and mention.states_its_day))
        and mention.id not in known
        and mention not in rivals
        and can_be(mention, x.best, named=False)
    ]
    known = {mention.id for mention in x.mentions}
    chains = {mention.same_as or mention.id for mention in x.mentions}
    x.mentions += [m for m in story if m.id not in known and (m.same_as or m.id) in chains]
    return [m for m in story if (m.same_as or m.id) not in chains]
