"""The wording of every reason that an edge can have.

A reason reads the same from either of its events, and names neither, so an article has few distinct ones. Its parts
are joined with "; ". The page translates them by these templates.
"""

TIME_BEFORE = "{earlier} is before {later}"
SAME_TIME = "both are dated {time}"
TIMES_OVERLAP = "{one} overlaps {other}"
CORRECTED_DATE = "{value} (correction {id})"
"""Stands for a time in `TIME_BEFORE`."""

CONNECTIVE = "the connective “{word}”"
CAUSE_VERB = "the cause verb “{word}”"
PAST_AND_FUTURE = "the earlier is past, the later still to come"
PAST_AND_ONGOING = "the earlier is past, the later ongoing"
ONGOING_AND_FUTURE = "the earlier is ongoing, the later still to come"
SAME_EVENT = "they are the same event"
USUAL_FOR_TYPES = "usual for events of these types"

EVENT_BETWEEN = "“{text}” ({id}) comes between them"
BOTH_OVERLAP = "both overlap “{text}” ({id})"
OVERLAPS_LATER = "“{text}” ({id}) follows the earlier and overlaps the later"
OVERLAPS_EARLIER = "“{text}” ({id}) overlaps the earlier and precedes the later"
FITS_THE_REST = "fits the order of the other events best"

CORRECTION = "a user's correction ({id})"
CLASSIFIER = "the classifier alone"

OVERRULED_REVERSE = "overruled the classifier's reverse order"
OVERRULED_ORDER = "overruled the classifier's order"
OVERRULED_OVERLAP = "overruled the classifier's OVERLAP"
OVERRULED_UNKNOWN = "overruled the classifier's UNKNOWN"
