"""Vague words in their context: the period that "then", "now" or "earlier" stands for."""

from dataclasses import replace

from tkg.times.meaning import Shift, Vague
from tkg.times.mentions import Mention
from tkg.times.periods import DAY, Period, period_at
from tkg.times.reference_table import NEARBY, Entry, ReferenceTable
from tkg.times.vagueness import defuzzified
from tkg.zh.timex import context

_SCENE = 6
"""How many sentences after a time "then" may still lie in its scene."""


def lacks_antecedent(table: ReferenceTable, mention: Mention, antecedent: Entry | None) -> bool:
    """Whether a word such as "that year" has no time nearby to point to, and so means only "back then"."""
    if not context.may_be_vague(mention.expression):
        return False
    if antecedent is None or antecedent.sentences_before(mention) > NEARBY:
        return True
    this_year = table.now and antecedent.period.origin.year == table.now.period.origin.year
    return bool(this_year) and mention.expression.steps == (Shift("year", 0, "story"),)


def vague_period(table: ReferenceTable, mention: Mention, vague: Vague, anchor: Entry) -> Period | None:
    now = table.now
    if vague.reach == "then":
        if _is_recalled(table, mention, anchor):
            return period_at(anchor.period.origin, "day") if anchor.period.fixes("part") else anchor.period
        stale = anchor.sentences_before(mention) > _SCENE and not table.is_ahead(anchor.period)
        if now and (anchor is now or stale):
            vague, anchor = replace(vague, reach="before" if vague.value == "PAST_REF" else "ahead"), now
    if vague.reach == "before" and now and anchor.period.end > now.period.end:
        anchor = now
    period = defuzzified(vague, anchor.period, mention.scene)
    said = table.last_statement()
    if period and said and said.in_sentence_of(mention) and vague.reach in ("now", "soon", "ahead"):
        # In 官员29日说，目前… the present is the speaker's.
        return period.within(min(period.start, said.period.start), period.end)
    return period


def _is_recalled(table: ReferenceTable, mention: Mention, anchor: Entry) -> bool:
    """Whether "then" takes the value of a date just named. Among the hours of the news itself it stays vague."""
    period, now = anchor.period, table.now
    if now is None or anchor is now or anchor.vague or not period.value[:1].isdigit():
        return False
    if table.is_ahead(period):
        return anchor.sentences_before(mention) <= NEARBY + 1
    apart = not period.fixes("day") or now.period.origin - period.end >= (7 if period.fixes("part") else 1) * DAY
    return apart and anchor.sentences_before(mention) <= NEARBY
