"""Corrected dates that are more likely mistyped than meant."""

from datetime import date, timedelta

from tkg.corrections import messages
from tkg.errors import ImplausibleError
from tkg.records import Analysis, Event
from tkg.times.interval import Bounded

FAR_YEARS = 10
FIRST_NEWS = "1900"

_DAY = len("2008-05-12")


def check_date(analysis: Analysis, event: Event, period: Bounded) -> None:
    name = messages.EVENT.format(words=event.text, event=event.id)
    day = (period.earliest or "")[:_DAY]
    published = (analysis.document.published or _tomorrow())[:_DAY]
    if event.status in ("past", "ongoing") and day > published:
        raise ImplausibleError(messages.AFTER_PUBLICATION.format(event=name, date=day, published=published))
    years = abs(int(day[:4]) - int((event.earliest or event.latest or published)[:4]))
    if years >= FAR_YEARS:
        raise ImplausibleError(messages.FAR_OFF.format(date=day, years=years, event=name))


def check_published(published: str) -> None:
    if not FIRST_NEWS <= published[:_DAY] <= _tomorrow():
        raise ImplausibleError(messages.UNLIKELY_PUBLISHED.format(date=published))


def _tomorrow() -> str:
    """It is already tomorrow in some time zones."""
    return (date.today() + timedelta(days=1)).isoformat()
