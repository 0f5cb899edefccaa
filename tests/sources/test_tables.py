import io
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest

from tkg.records import Document

FERRY, PIER = "渡轮昨天因大雾停航，今天上午恢复运营。", '港务局说:"新码头,下月启用。"\n旅客可提前购票。'
QUOTED = '"' + PIER.replace('"', '""') + '"'
DOCUMENTS = [Document("a", FERRY, "2022-04-19", "停航"), Document("b", PIER, "2022-04-20T08:00", "码头")]


def table(separator=",", header="id,title,published,text"):
    rows = [header.split(","), ["a", "停航", "2022/4/19", FERRY], ["b", "码头", "2022/4/20 8:00", QUOTED]]
    return "".join(separator.join(row) + "\n" for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    "plain.csv": table(),
    "chinese-excel.csv": table(header="编号,标题,发布时间,正文").replace("\n", "\r\n").encode("gbk"),
    "traditional.csv": table(header="編號,標題,發佈時間,內文"),
    "unicode-text.txt": table("\t").encode("utf-16"),
    "semicolons.CSV": "\ufeffsep=;\n" + table(";"),
    "tabs.tsv": table("\t"),
    "spaced.csv": table(", ", "ID,Title ,Publish Time (UTC+8),CONTENT"),
    "titled.csv": "四月新闻, 内容\n,,,\n\n" + table() + ",,,\n\n",
    "no-suffix": table(),
}


@pytest.mark.parametrize("name", SAVED)
def test_ways_of_saving(load, name):
    assert load(name, SAVED[name]) == DOCUMENTS


def test_tables_joined_with_their_headers(load):
    assert load("news.csv", table() + "\ufeff" + table()) == DOCUMENTS * 2


def test_named_columns(load):
    saved = table(header="号,题,日,稿")
    assert "--text-column" in load("news.csv", saved)[0].reason
    named = {"id_column": "号", "title_column": "题", "published_column": "日", "text_column": "稿"}
    assert load("news.csv", saved, **named) == DOCUMENTS
    assert "--url-column" in load("news.csv", saved, **named, url_column="址")[0].reason


def test_a_row_number_is_no_identity(load):
    [one], [other] = load("a.csv", f"序号,正文\n1,{FERRY}\n"), load("b.csv", f"序号,正文\n1,{QUOTED}\n")
    assert one.id != other.id


def test_one_column_keeps_its_commas(load):
    assert [each.text for each in load("news.csv", f"正文\n雾散了,船开了。\n{QUOTED}\n")] == ["雾散了,船开了。", PIER]


def test_unquoted_tabs_keep_their_quotes(load):
    results = load("news.tsv", 'id\ttext\na\t"海鸥"号停航。\nb\t"雾散了。\nc\t船开了。\n')
    assert [each.text for each in results] == ['"海鸥"号停航。', '"雾散了。', "船开了。"]


def test_a_bad_row_costs_only_itself(load, caplog):
    rows = 'c,,2022/4/19,"没有收尾\nd,,2022/4/19,雾散了。\ne,,04/05/2022,船开了。\nf,,2022/4/19,雾散了,船开了。\n'
    *good, quote, kept, ambiguous, comma = load("news.csv", table() + rows)
    assert (good, kept.id) == (DOCUMENTS, "d")
    assert (quote.line, "quote" in quote.reason, comma.line, "5 cells" in comma.reason) == (5, True, 8, True)
    assert (ambiguous.published, "news.csv:7: the publication date '04/05/2022' is ambiguous" in caplog.text) == (
        None,
        True,
    )


def test_a_mended_row_is_read_from_the_rejects(load):
    [reject] = load("news.csv", "id,text\na,雾散了,船开了。\n")
    assert load("rejects.jsonl", reject.to_line()) == [Document("a", "雾散了,船开了。")]


def test_two_columns_of_text_are_not_guessed_at(load):
    assert "two columns" in load("news.csv", f"正文,正文\n{FERRY},{FERRY}\n")[0].reason


def test_a_workbook(load, caplog):
    rows = [
        ["四月新闻"],
        [],
        [None, "编号", "标题", "发布时间", "正文"],
        [None, "a", "停航", date(2022, 4, 19), FERRY],
        [None, "b", "码头", datetime(2022, 4, 20, 8), PIER.replace("\n", "_x000D_\n")],
        [None, "c", "空白", 44670, None],
    ]
    more = [["id", "日期", "时间", "内容"], [12, date(2022, 4, 21), time(9, 5), FERRY]]
    *documents, reject, last = load("news.xlsx", workbook(说明=[["每日更新"]], 四月=rows, 续=more))
    assert documents == DOCUMENTS
    assert str(reject).endswith("news.xlsx[四月]:6: the text is empty")
    assert last == Document("12", FERRY, "2022-04-21T09:05")
    assert "说明" in caplog.text


def test_bad_workbooks(load):
    assert "damaged" in load("cut.xlsx", workbook(四月=[["正文"], [FERRY]])[:-99])[0].reason
    assert "save it as xlsx" in load("old.xls", b"\xd0\xcf\x11\xe0" + bytes(99))[0].reason
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/a", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(1_000_000))
    assert "limit of 200 MB" in load("bomb.xlsx", file.getvalue())[0].reason
