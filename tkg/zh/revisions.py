"""Words whose coming or going in a revision makes a clause tell of another event."""

import re

OTHER_EVENT = re.compile("[不未没无]|[另也又再还]|[曾将拟]|此前|去年|上次")
"""Negation, repetition and tense."""
