"""Answers a question from a graph: python examples/answer_library.py 青岚县地震之前发生了什么 [DB]"""

import sys

import tkg


def answer(graph: tkg.Graph, question: str) -> str:
    try:
        found = graph.ask(question, limit=10)
    except tkg.TkgError as error:
        return str(error)
    lines = [found.note] if found.note else []
    for row in found.rows:
        dates = f"{(row.earliest or '?')[:10]} ~ {(row.latest or '?')[:10]}{' (planned)' * row.planned}"
        lines.append(f"{dates}  {row.text}: {row.sentence} [{row.document}]")
    return "\n".join(lines) or "The news tells of nothing."


if __name__ == "__main__":
    with tkg.open_graph(*sys.argv[2:], create=False) as graph:
        print(answer(graph, sys.argv[1]))
