"""Which story a new piece of news continues."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from tkg.linking.coreference import Match
from tkg.linking.profiles import Brief, Linked
from tkg.linking.term_weights import cosine
from tkg.times.interval import days_between

STORY_THRESHOLD = 0.12

_VOTERS = 8
_USUAL_TERMS = 70
_WITHOUT_A_NAME = 0.35
"""What is left of a story's score if it has none of the names that the news opens with, like another town's flood."""
_SAME_HAPPENING = 0.08
"""What a story gains if it has told the very happening that the news is about."""
_PAUSE_COST, _LONG_PAUSE = 0.45, 60
"""The share of its score that a story loses over this many days without like news. A later war or air crash has the
words of an earlier one, so news after a pause must be closer to it, or retell it."""


def choose_story(
    brief: Brief, published: str | None, neighbours: Sequence[Linked], news: Sequence[Match], size: Callable[[str], int]
) -> str | None:
    """The story whose nearest briefs are, on average, most like this one; None if the brief begins a story.

    Taking several keeps one stray article from drawing others after it.
    `news` holds the clusters that the brief's prominent mentions have joined.
    """
    similarities: dict[str, list[tuple[float, int]]] = defaultdict(list)
    named = set()
    for linked in neighbours:
        days = abs(days_between(published, linked.profile.published))
        for other, story in zip(linked.profile.briefs, linked.stories, strict=True):
            # One shared word makes two short texts look alike, so their cosine counts for less.
            lengths = min(len(brief.vector) * len(other.vector) / _USUAL_TERMS**2, 1.0)
            similarities[story].append((cosine(brief.vector, other.vector) * lengths**0.25, days))
            if not brief.names or not other.names or not other.vector.keys().isdisjoint(brief.names):
                named.add(story)
    told = {match.story for match in news}
    scores = {}
    for story, found in similarities.items():
        voters = min(size(story), _VOTERS)
        cosines, pauses = zip(*sorted(found, reverse=True)[:voters], strict=True)
        if cosines[0] >= STORY_THRESHOLD - _SAME_HAPPENING:
            mean = sum(cosines) / voters * (1 - _PAUSE_COST * min(*pauses, _LONG_PAUSE) / _LONG_PAUSE)
            scores[story] = mean * (1.0 if story in named else _WITHOUT_A_NAME) + _SAME_HAPPENING * (story in told)
    best = max(sorted(scores), key=scores.__getitem__, default=None)
    return best if best and scores[best] >= STORY_THRESHOLD else None
