import json
import sys

from tkg.cli.tables import print_table, width
from tkg.cli.terminal import print_json


def test_columns_line_up_under_chinese_text(capsys):
    print_table(("event", "id"), [("地震", "|"), ("Ａ股 fell", "|"), ("cafe\u0301", "|"), (None, "|")])
    assert {width(line[: line.index("|")]) for line in capsys.readouterr().out.splitlines()[1:]} == {11}


def test_sentences_go_under_their_row_on_a_narrow_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "20")
    print_table(("event", "sentence"), [("地震", "昨天下午，青岚县发生地震。")], prose=1)
    assert capsys.readouterr().out == "event\n地震\n    昨天下午，青岚县发生地震。\n"


def test_news_text_is_neither_markup_nor_a_control_code(capsys):
    text = "[bold]起火[/]\x1b[2J\x9b\u202e\u2028\n完"
    print_table(("text",), [(text,)])
    assert capsys.readouterr().out == "text\n[bold]起火[/]\\u001b[2J\\u009b\\u202e\\u2028 完\n"
    print_json([{"text": text}])
    (line,) = capsys.readouterr().out.splitlines()
    assert line.isprintable()
    assert json.loads(line) == {"text": text}
