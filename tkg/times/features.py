"""What the reference classifier sees of an expression."""

from tkg.times.meaning import (
    AnchoredLength,
    Era,
    Every,
    Expression,
    Length,
    Named,
    Offset,
    SamePeriod,
    Shift,
    Vague,
    container_of,
)


def is_implicit(expression: Expression) -> bool:
    """Whether the expression counts from the publication or from the story, so that one of the two must be chosen."""
    first, last = expression.steps[0], expression.steps[-1]
    if expression.event is not None or not expression.specific or isinstance(last, AnchoredLength):
        return False
    return isinstance(last, SamePeriod) or not isinstance(first, Named | Era | Length | Every)


def _kind(expression: Expression) -> str:
    first = expression.steps[0]
    if isinstance(expression.steps[-1], SamePeriod):
        return "same period"
    if isinstance(first, Shift | Vague) or (isinstance(first, Offset) and first.leaning == "now"):
        return f"word of {first.leaning}"
    if isinstance(first, Offset):
        return "offset"
    return "time of day" if container_of(first) == "day" else "date"


def features_of(expression: Expression, situation: str) -> tuple[str, ...]:
    """The temporal noun and its kind, each paired with the situation.

    Naive Bayes counts correlated features twice, so the noun alone would outvote any situation: hence the pairs.
    """
    kind = _kind(expression)
    unit = container_of(expression.steps[0]) or ""
    return f"{expression.noun}|{situation}", f"{kind}|{situation}", f"{kind} {unit}|{situation}"
