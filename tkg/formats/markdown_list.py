"""An answer as a CommonMark list, one item a development."""

import re

from tkg.formats.dates import when
from tkg.formats.lines import citations, line, plain
from tkg.questions.answers import Answer, Row

SOURCES = 3

_MARKUP = re.compile(r"[\\`*_\[\]<>&~#|$!]")


def markdown(answer: Answer, title: str | None) -> str:
    blocks = [f"# {_escaped(title)}"] if title else []
    if answer.rows:
        blocks.append("\n".join(map(_item, answer.rows)))
    if answer.note:
        blocks.append(f"*{_escaped(answer.note)}*")
    return "\n\n".join(blocks) + "\n"


def _item(row: Row) -> str:
    cited = citations(row)
    sources = ", ".join(f"[{_escaped(name)}]({url})" if url else _escaped(name) for name, url in cited[:SOURCES])
    others = f" +{len(cited) - SOURCES}" if len(cited) > SOURCES else ""
    remark = f"\\\n  *{_escaped(row.disagreement)}*" if row.disagreement else ""
    return f"- **{when(row)}** {_escaped(line(row))} — {sources}{others}{remark}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain(text))
