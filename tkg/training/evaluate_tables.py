"""An evaluation as plain text. The tables are Markdown too."""

from collections.abc import Mapping
from typing import Any

from tkg.training.evaluate_tallies import SETTINGS
from tkg.training.scoring import FIGURES

_Rows = Mapping[str, Mapping[str, Any]]
_BY_CORPUS = {"given": ("pair_accuracy", "reversed"), "found": ("time_value", "trigger_f1", "link_f1")}


def render(evaluation: Mapping[str, Any]) -> str:
    """The tables for what `evaluate` returned."""
    intervals = evaluation["intervals"]
    figures: dict[str, dict[str, Any]] = {figure: {} for figure in FIGURES}
    systems = {}
    for setting in SETTINGS:
        for figure, row in figures.items():
            row[f"{setting} events"] = evaluation["figures"][setting][figure]
            row[f"95% ({setting})"] = intervals[setting][figure]
        systems[setting] = {
            system: {**row, "gain over none, 95%": intervals[setting].get(f"{system} less none")}
            for system, row in evaluation["systems"][setting].items()
        }
    corpora = {
        path: {"documents": row["documents"]} | {f"{f} ({s})": row[s][f] for s in SETTINGS for f in _BY_CORPUS[s]}
        for path, row in evaluation["corpora"].items()
    }
    tables: list[tuple[str, str, _Rows]] = [
        ("All figures, with full inference", "figure", figures),
        ("By corpus", "corpus", corpora if len(corpora) > 1 else {}),
        ("Table 2. The systems, with given events", "system", systems["given"]),
        ("Table 2. The systems, with found events", "system", systems["found"]),
        ("Table 3. Pair accuracy as transitivity and each rule are added", "added", evaluation["contributions"]),
        ("How often each rule holds", "rule", evaluation["rules"]),
        ("Table 4. F1 of each relation", "relation", evaluation["relations"]),
        ("Table 5. Pair accuracy in the same, adjacent and distant sentences", "sentences", evaluation["distances"]),
        ("Calibration", "confidence bin", evaluation["calibration"]),
        ("Agreement with links that people marked", "link", evaluation["human"]),
    ]
    head = (
        f"{evaluation['documents']} documents, {evaluation['pairs']} pairs: {evaluation['method']}.\n"
        "Figures are percentages, with given events unless they say otherwise. "
        "Intervals are from a bootstrap over documents."
    )
    return "\n\n".join([head, *(f"{title}\n\n{_table(corner, rows)}" for title, corner, rows in tables if rows)])


def _table(corner: str, rows: _Rows) -> str:
    lines = [[corner, *next(iter(rows.values()))], *([name, *map(_cell, row.values())] for name, row in rows.items())]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    padded = [[name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])] for name, *cells in lines]
    padded.insert(1, ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])])
    return "\n".join(f"| {' | '.join(line)} |" for line in padded)


def _cell(value: float | list[float] | None) -> str:
    if isinstance(value, list):
        return f"{value[0]} to {value[1]}"
    return "-" if value is None else str(value)
