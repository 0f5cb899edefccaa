"""Whether the words before a trigger negate it."""

import re

from tkg.zh.script import fold
from tkg.zh.sentences import CLAUSE_ENDS

_NEGATION = (
    r"(?:(?<![沉淹埋吞出覆有])没有?(?!收|想到)|未(?![来成知婚遂免])[有能曾]?"
    r"|(?<![是能与])无法|并非|不[会能再曾予]|[并暂尚]无)"
)
_NEXT_TO = re.compile(rf"(?:{_NEGATION}|(?<![得能])不)(?:发生|出现|造成|引发|导致|进行|举行|被|再)?$")
_IN_CLAUSE = re.compile(rf"(?:{_NEGATION}|否认|不(?![仅但过断少久同管论满法明良幸慎当利]))[^{CLAUSE_ENDS}]*$")
_REACH = 14


def is_negated(text: str, start: int, unreal: bool) -> bool:
    """For an event that the model calls unreal, a negation anywhere shortly before it in its clause counts."""
    before = fold(text[max(start - _REACH, 0) : start])
    return (_IN_CLAUSE if unreal else _NEXT_TO).search(before) is not None
