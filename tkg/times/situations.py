"""The situation of a time, such as `quoted` or `flashback`, and the earlier time that it may count from."""

from datetime import timedelta

from tkg.times.meaning import Offset, Pick, SamePeriod, Shift, container_of
from tkg.times.mentions import Mention, ParsedText
from tkg.times.periods import DAY, MONTHS, period_at
from tkg.times.reference_table import Entry, ReferenceTable
from tkg.times.resolver import Basis, needed_unit, resolve
from tkg.zh.timex import context

_FRESH = 10 * DAY
"""A date this near the publication is the news itself, whatever background came before it."""
_INTRODUCTION = 60
"""How many characters before a quotation its date may stand."""
_EVENT_REACH = 2000
"""How many characters back the name of an event is looked for."""


def situation(parsed: ParsedText, table: ReferenceTable, mention: Mention) -> tuple[str, Entry | None]:
    """A name for the situation, which the classifier weighs, and the antecedent."""
    expression = mention.expression
    first = expression.steps[0]
    if (
        isinstance(first, Shift | Offset)
        and first.leaning == "now"
        and not isinstance(expression.steps[-1], SamePeriod)
    ):
        if speech := _time_of_speech(table, mention):
            return "quoted", speech
        dated = table.now and table.now.dateline and needed_unit(expression.steps) == "day"
        return "after dateline" if dated else "plain", None
    if tied := _tied_entry(table, mention):
        far = table.now is None or abs(tied.period.origin - table.now.period.origin) > 3 * DAY
        return "far gloss" if mention.tie == "gloss" and far else str(mention.tie), tied
    if recalled_day := _same_day_of_another_year(parsed, table, mention):
        return "repeated", recalled_day
    antecedent = None if mention.dateline else table.local(mention)
    if antecedent is None:
        return "first", None
    if (
        expression.steps == (Shift("day", 0, "story"),)
        and not antecedent.in_sentence_of(mention)
        and context.dates_a_statement(parsed.text, expression)
    ):
        # A statement made 当天 is of the day of the last statement, and not of a day that the statement told of.
        antecedent = table.last_statement() or antecedent
    if context.is_compared(parsed.text, expression):
        return "compared", antecedent
    if container_of(first) not in (None, "day"):
        return "flashback" if _stays_in_background(parsed, table, mention, antecedent) else "plain", antecedent
    if isinstance(first, Offset):
        if first.sign > 0:
            if context.is_future(parsed.tense(mention)):
                return "planned", antecedent
            return "later", _leaving_room(table, mention) or antecedent
        if first.length.amounts in ((("day", 1),), (("day", 2),)) and first.leaning != "now":
            return "earlier", antecedent  # Counting from today, a writer would have said "yesterday".
        recalled = (
            antecedent.in_sentence_of(mention) and table.is_background(antecedent) and antecedent.period.fixes("day")
        )
        return "earlier" if recalled and needed_unit(expression.steps) == "day" else "ago", antecedent
    if container_of(first) == "day" and _returns_to_today(parsed, table, mention, antecedent):
        return "first", None
    return "sentence" if antecedent.in_sentence_of(mention) else "text", antecedent


def _tied_entry(table: ReferenceTable, mention: Mention) -> Entry | None:
    steps = mention.expression.steps
    if not (mention.tie and table.entries and container_of(steps[0])):
        return None
    previous = table.entries[-1]
    if previous.id != f"t{int(mention.id[1:]) - 1}" or previous.vague:
        return None
    if previous.aside and mention.tie == "gloss" and container_of(steps[0]) == "day":
        return None  # 今晚（3月5日）9点 goes on from 今晚.
    return previous if previous.period.fixes(needed_unit(steps)) else None


def _leaving_room(table: ReferenceTable, mention: Mention) -> Entry | None:
    """For "eleven years later", told as past: the last time from which it does not overshoot the publication."""
    steps = mention.expression.steps
    if needed_unit(steps) not in MONTHS:
        return None
    for entry in reversed(table.entries):
        usable = not (entry.vague or entry.aside) and entry.period.fixes(needed_unit(steps))
        if usable and (period := resolve(steps, Basis(entry.period))) and not table.is_ahead(period):
            return entry if entry.sentences_before(mention) <= 4 else None
    return None


def _same_day_of_another_year(parsed: ParsedText, table: ReferenceTable, mention: Mention) -> Entry | None:
    """After 去年8月18日, a bare 8月18日 is that day again, unless its anniversary is at hand or planned."""
    month, day, *_ = *mention.expression.steps, None
    if not (isinstance(month, Pick) and month.unit == "month" and isinstance(day, Pick) and day.of == "month"):
        return None
    if table.now is None or mention.dateline or context.is_future(parsed.tense(mention)):
        return None
    now = table.now.period
    for entry in reversed(table.entries):
        told = entry.period.origin
        if (told.month, told.day) == (month.index, day.index) and entry.period.fixes("day") and not entry.vague:
            current = resolve(mention.expression.steps, Basis(now, "nearest"))
            at_hand = current and abs(current.origin - now.origin) <= 3 * DAY
            return entry if told.year < now.origin.year and not at_hand else None
    return None


def _returns_to_today(parsed: ParsedText, table: ReferenceTable, mention: Mention, antecedent: Entry) -> bool:
    """In 部长下午表示, a part of the day after its subject is today's, unless another day's hours are being told."""
    if table.now is None or antecedent.in_sentence_of(mention) or antecedent.period.fixes("hour"):
        return False
    today = table.now.period.origin.date()
    told_of_today = any(entry.period.fixes("day") and entry.period.origin.date() == today for entry in table.entries)
    elsewhere = antecedent.period.origin.date() != today
    return told_of_today and elsewhere and context.follows_its_subject(parsed.text, mention.expression)


def _stays_in_background(parsed: ParsedText, table: ReferenceTable, mention: Mention, antecedent: Entry) -> bool:
    """Whether a date with no year or month continues a story from another time."""
    steps, told = mention.expression.steps, antecedent.period
    if table.now is None:
        return True
    now = table.now.period
    onward, current = resolve(steps, Basis(told, "onward")), resolve(steps, Basis(now, "nearest"))
    if onward is None or current is None or (context.is_future(parsed.tense(mention)) and told.end < now.start):
        return False
    if not antecedent.in_sentence_of(mention) and (container_of(steps[0]) == "week" or told.start > now.end):
        return False
    if not table.is_background(antecedent):
        # 9月22日…21日, published in mid-October: the story's month is nearer than the publication's.
        apart = abs(onward.origin - told.origin)
        return told.fixes("day") and apart <= 3 * DAY and onward.end <= now.end < current.start
    if container_of(steps[0]) == "year" and told.origin.year == now.origin.year and told.start > now.end:
        return False
    if table.lead and not antecedent.in_sentence_of(mention) and timedelta() <= now.end - current.origin < 3 * DAY:
        return False
    if told.fixes(onward.unit) and abs(onward.origin - told.origin) <= _FRESH:
        return True
    if container_of(steps[0]) != "year":
        return antecedent.in_sentence_of(mention) and abs(current.origin - now.origin) > (
            2 * DAY if told.fixes("day") else _FRESH
        )
    fresh = max(current.start - now.origin, now.origin - current.end) < _FRESH and (
        onward.fixes("day") or not antecedent.in_sentence_of(mention)
    )
    return not fresh and (antecedent.in_sentence_of(mention) or told.fixes("month"))


def _time_of_speech(table: ReferenceTable, mention: Mention) -> Entry | None:
    """The earlier day of a quotation: the one that introduces it, or yesterday if the text is telling of yesterday."""
    quoted_from = mention.expression.start if context.is_from_announcement(mention.expression) else mention.quoted_from
    if quoted_from is None:
        return None
    unit = needed_unit(mention.expression.steps)
    today = period_at(table.now.period.origin, "day") if table.now else None
    for entry in reversed(table.entries):
        assert entry.mention is not None
        gap = quoted_from - entry.mention.expression.end
        if gap < 0 or entry.vague or entry.aside:
            continue
        if not entry.period.fixes(unit) or (today and entry.period.end > today.start):
            return None
        introduces = gap < _INTRODUCTION and entry.in_paragraph_of(mention)
        reported = today and mention.expression.steps[0] == Shift("day", 0) and entry.period.end > today.start - DAY
        return entry if introduces or reported else None
    return None


def time_of_event(parsed: ParsedText, table: ReferenceTable, mention: Mention) -> Entry | None:
    """The time that is told with the name of an expression's event, or else the time of the story."""
    expression = mention.expression
    name, unit = expression.event or "", needed_unit(expression.steps)
    if name == context.INCIDENT and table.lead:
        return table.lead
    named = (
        parsed.text.find(name, max(expression.start - _EVENT_REACH, 0), expression.start - len(name)) if name else -1
    )
    if named >= 0:
        sentence = parsed.sentences.index(named)
        told = [
            entry
            for entry in table.entries
            if entry.mention and entry.mention.sentence == sentence and entry.period.fixes(unit)
            if not (entry.vague or entry.aside or entry.dateline)
        ]
        if told:
            return max(told, key=lambda entry: (entry.period.fixes("hour"), entry.period.fixes("part")))
    ongoing = isinstance(expression.steps[0], Shift) and not name
    return table.local(mention) or (table.now if ongoing else None)
