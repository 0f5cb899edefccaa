"""Defuzzification: bounds for a vague time, from the granularity of its neighbours and a dictionary of offsets."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from tkg.times.meaning import AnchoredLength, Era, Every, Expression, Length, Reach, Vague, container_of, unit_of
from tkg.times.periods import DAY, IMPOSSIBLE, MONTHS, Period, period_at

Granularity = Literal["day", "month", "year"]
_GRANULARITIES: tuple[Granularity, ...] = ("day", "month", "year")

_YEAR = 365
_OFFSETS: dict[Reach, tuple[int, int, int]] = {
    # How many days a word may reach in a scene told in days, in months and in years. Each is the widest
    # ordinary reading and not the likeliest. "Before" and "long ago" have no limit.
    "these days": (30, 90, 180),
    "just": (7, 31, 90),
    "days": (21, 31, 60),
    "lately": (120, 270, 2 * _YEAR),
    "years": (10 * _YEAR, 10 * _YEAR, 15 * _YEAR),
    "soon": (90, _YEAR, 2 * _YEAR),
    "ahead": (30 * _YEAR, 30 * _YEAR, 50 * _YEAR),
}


def _granularity(expression: Expression) -> Granularity | None:
    steps = expression.steps
    if isinstance(steps[0], Length | AnchoredLength | Every | Vague | Era):
        return None
    unit = next(filter(None, map(unit_of, reversed(steps))), None) or container_of(steps[0])
    return "year" if unit in ("century", "decade", "year") else "month" if unit in MONTHS else "day"


def scene_granularities(expressions: Sequence[Expression], paragraphs: Sequence[int]) -> list[Granularity]:
    """The granularity of the scene at each expression, given the paragraph that each stands in.

    A vague time takes that of the time before it in its paragraph. If it opens a later paragraph it takes the coarser
    of its two neighbours', and in the first paragraph the dictionary's default, days.
    """
    own = [_granularity(expression) for expression in expressions]
    following = own.copy()
    for index in reversed(range(len(own) - 1)):
        following[index] = own[index] or following[index + 1]
    scenes: list[Granularity] = []
    scene: Granularity = "day"
    paragraph_of_scene = 0
    for expression, granularity, ahead, paragraph in zip(expressions, own, following, paragraphs, strict=True):
        if granularity:
            scene, paragraph_of_scene = granularity, paragraph
        elif isinstance(expression.steps[0], Vague) and paragraph != paragraph_of_scene:
            scene, paragraph_of_scene = max(scene, ahead or scene, key=_GRANULARITIES.index), paragraph
        scenes.append(scene)
    return scenes


def defuzzified(vague: Vague, reference: Period, granularity: Granularity) -> Period | None:
    try:
        if vague.reach == "then":
            # 当时 is the scene, which lasts longer than the minute that opened it.
            scene = period_at(reference.origin, "day") if reference.fixes("part") else reference
            start, end = min(scene.start, reference.start), max(scene.end, reference.end)
            return Period(vague.value, scene.unit, scene.origin, start, end)
        if vague.reach == "now":
            scene = period_at(reference.origin, granularity)
            return Period(vague.value, granularity, reference.origin, scene.start, scene.end)
        here = period_at(reference.origin, "day") if reference.fixes("day") else reference
        if vague.reach in ("before", "long ago"):
            return Period(vague.value, granularity, here.origin, datetime.min, here.end)
        days = _OFFSETS[vague.reach][_GRANULARITIES.index(granularity)]
        if vague.value == "FUTURE_REF":
            return Period(vague.value, granularity, here.origin, here.start, here.end + days * DAY)
        start = here.start - min(days * DAY, here.start - datetime.min)
        return Period(vague.value, granularity, here.origin, start, here.end)
    except IMPOSSIBLE:
        return None
