"""Dates that agree with the order: which time links stay, and the bounds of every event."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tkg.ordering.bounds import DAWN, DUSK, Calendar, Claim
from tkg.ordering.labelling import Order
from tkg.ordering.rules import bounded_times, first_mentions, is_vague
from tkg.records import Analysis, DateCorrection, Event, Time


def date_events(analysis: Analysis, numbers: Mapping[str, int], order: Order) -> tuple[Event, ...]:
    """The events with `time`, `earliest` and `latest` set. Those without a number lie on no timeline."""
    calendar = Calendar(order)
    placed = [event for event in analysis.events if event.id in numbers]
    corrected: dict[str, Claim] = {}
    for fix in analysis.corrections:
        if isinstance(fix, DateCorrection):
            number, earliest, latest = corrected.get(fix.event, (numbers[fix.event], DAWN, DUSK))
            corrected[fix.event] = Claim(number, max(earliest, fix.earliest), min(latest, fix.latest))
    times = bounded_times(analysis)
    linked = {
        event.id: Claim(numbers[event.id], time.earliest or DAWN, time.latest or DUSK)
        for event in placed
        if (time := times.get(event.id))
    }
    trust = {event.id: _trust(event, times[event.id]) for event in placed if event.id in linked}
    own = _keep_links(calendar, list(corrected.values()), linked, trust)
    overruled = linked.keys() - own.keys()
    own |= corrected

    undated = [event for event in placed if event.id not in own]
    first = first_mentions(analysis.events)
    by_chain = {first[event]: claim for event, claim in reversed(own.items())}
    calendar.add_what_fits(
        [claim._replace(number=numbers[e.id]) for e in undated if (claim := by_chain.get(first[e.id]))]
    )
    closes = DAWN
    for opens, closes in _publication(analysis.document.published):
        claims = (Claim(numbers[e.id], *((opens, DUSK) if e.status == "future" else (DAWN, closes))) for e in undated)
        calendar.add_what_fits(list(claims))
    lasting = {numbers[event.id] for event in placed if event.status == "ongoing" and event.id not in corrected}
    calendar.add_what_fits(_borrowed(order, own, lasting))
    calendar.loosen(lasting)

    def dated(event: Event) -> Event:
        earliest, latest = calendar.bounds(numbers[event.id]) if event.id in numbers else (DAWN, DUSK)
        if claim := own.get(event.id):
            earliest, latest = claim.earliest or earliest, latest if claim.latest == DUSK else claim.latest
            if claim.number in lasting and not order.later[claim.number]:
                latest = max(latest, closes)
        time = None if event.id in overruled else event.linked_time
        return replace(event, time=time, earliest=earliest or None, latest=None if latest == DUSK else latest)

    return tuple(map(dated, analysis.events))


def _trust(event: Event, time: Time) -> float:
    """A time that stands close to its event is seldom linked to it by mistake; a vague one has guessed bounds."""
    return (0.5 if is_vague(time) else 1) + 20 / (20 + abs(event.start - time.end))


def _keep_links(
    calendar: Calendar, corrected: list[Claim], linked: dict[str, Claim], trust: dict[str, float]
) -> dict[str, Claim]:
    """Put on the calendar the corrections and as many links as hold together, and return those links."""
    calendar.add(corrected)
    linked = {event: claim for event, claim in linked.items() if calendar.allows(claim)}
    calendar.add(linked.values())
    disputed = [event for event, claim in linked.items() if not calendar.allows(claim)]
    if disputed:
        clashes = calendar.clashes([linked[event] for event in disputed])
        kept = 0
        for bit in sorted(range(len(disputed)), key=lambda bit: clashes[bit].bit_count() / trust[disputed[bit]]):
            if clashes[bit] & kept:
                del linked[disputed[bit]]
            else:
                kept |= 1 << bit
        calendar.clear()
        calendar.add([*corrected, *linked.values()])
    return linked


def _borrowed(order: Order, own: dict[str, Claim], lasting: set[int]) -> list[Claim]:
    """An undated event lies within the dates of those that it overlaps, unless it or they are still going on."""
    dates = {claim.number: claim for claim in own.values() if claim.number not in lasting}
    claims = []
    for number in range(order.size):
        if number not in dates and number not in lasting:
            lent = [dates[other] for other in order.meeting[number] if other in dates]
            if lent:
                claims.append(Claim(number, min(c.earliest for c in lent), max(c.latest for c in lent)))
    return claims


def _publication(published: str | None) -> Iterator[tuple[str, str]]:
    """Its first and last second; then those of its whole day, since the text may tell the time of another zone."""
    if published:
        for known in dict.fromkeys((published, published[: len("2008-05-12")])):
            yield known + "0000-00-00T00:00:00"[len(known) :], known + "0000-00-00T23:59:59"[len(known) :]
