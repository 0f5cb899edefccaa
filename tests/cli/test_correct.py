import io
import sys

import pytest


def test_each_form_makes_its_correction_which_is_listed_and_undone(run, graph, event_id):
    fire, out, quake = event_id("luoxia-1", "起火"), event_id("luoxia-1", "扑灭"), event_id("qinglan-1", "地震")
    for kind, form in {
        "order": (out, "before", fire),
        "date": (fire, "--date", "2024-03-10"),
        "remove": (out, "--remove"),
        "add": ("luoxia-1", "--add", "货轮", "--at", run("show", "luoxia-1", "--json").rows[0]["text"].index("货轮")),
        "join": (fire, "--join", quake),
        "split": (quake, "--split"),
        "move": (fire, "--story", "new"),
        "published": ("luoxia-1", "--published", "2024-03-13"),
        "remove_document": ("luoxia-1", "--remove-article"),
    }.items():
        (made,) = run("correct", *form, "--json").rows
        assert made["kind"] == kind
        assert made["description"] in run("correct", "--list").out
        assert run("correct", "--undo", made["id"], "--json").rows == [made]
    assert (run("correct", "--list").out, run("check").code) == ("", 0)


def test_words_that_stand_twice_are_offered_with_their_offsets(run, graph):
    result = run("correct", "qinglan-1", "--add", "石桥镇")
    assert (result.code, result.err.count("--at ") > 1) == (2, True)
    assert run("correct", "qinglan-1", "--add", "火星").code == 1


def test_a_stale_version_is_refused(run, graph, event_id):
    result = run("correct", event_id("luoxia-1", "起火"), "--remove", "--version", "0123")
    assert (result.code, "has changed" in result.err) == (1, True)


def test_a_date_that_looks_mistyped_asks_a_person_and_warns_a_script(run, graph, event_id, monkeypatch):
    correction = "correct", event_id("luoxia-1", "起火"), "--date", "2042-03-11"
    terminal = io.StringIO("n\n")
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stdin", terminal)
    assert (run(*correction).code, run("correct", "--list").out) == (1, "")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    result = run(*correction)
    assert (result.code, result.err[:9], "2042-03-11" in result.out) == (0, "warning: ", True)


@pytest.mark.parametrize(
    "words",
    ["", "a", "a b", "a BEFORE b --date 2024", "a --list", "--undo c --date 2024", "--split", "a --remove --at 3"],
)
def test_correct_shows_its_forms(run, words):
    result = run("correct", *words.split())
    assert result.code == 2
    assert "tkg correct EVENT --date DATE" in result.err
