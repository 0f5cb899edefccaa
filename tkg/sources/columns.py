"""Which column of a table, or key of a JSON object, holds which field."""

import re
import unicodedata
from functools import lru_cache

# Best first. 序号 is left out: a row's number is no identity, and would make one file's rows replace another's.
_USUAL_NAMES = {
    "text": "text 正文 content 内容 内文 body fulltext 全文 新闻正文 新闻内容 文章正文 文章内容 正文内容 文本 "
    "article articlebody articletext maintext contenttext newscontent",
    "title": "title 标题 headline 新闻标题 文章标题 题目 newstitle",
    "published": "published 发布时间 发布日期 发表时间 发表日期 发稿时间 发文时间 发文日期 刊发时间 刊发日期 "
    "出版日期 报道时间 新闻时间 新闻日期 publishedat publishedon publisheddate publishedtime publishtime publishdate "
    "publicationdate publicationtime datepublished datepublish pubdate pubtime posttime "
    "datetime date 日期 时间 time timestamp createdat",
    "id": "id 编号 guid uuid docid documentid articleid newsid 文章id 新闻id 文章编号 新闻编号",
    "url": "url link 链接 连结 网址 原文链接 原文连结 文章链接 新闻链接 链接地址 permalink sourceurl",
}
_USUAL = {field: names.split() for field, names in _USUAL_NAMES.items()}

VAGUE_NAMES = {"datetime", "date", "日期", "时间", "time", "timestamp", "createdat"}
"""Beside a column that names the publication, one of these is some other date, such as that of the crawl."""
DAY_NAMES = {name for name in _USUAL["published"] if re.search("日期$|date$", name)}
CLOCK_NAMES = {name for name in _USUAL["published"] if re.search("时间$|time$", name)}


def plain_name(name: object) -> str:
    """Without case, spacing, marks, or a note in brackets: `Publish Time (UTC+8)` is `publishtime`."""
    text = unicodedata.normalize("NFKC", str(name)[:200]).casefold()
    if not text.isascii():
        from tkg.zh.script import fold

        text = fold(text)
    return re.sub(r"(?<=.)\(.*\)\W*$|[\W_]", "", text)


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> dict[str, list[str]]:
    """For each field, the names that may hold it, best first. A name that the user chose stands alone."""
    plain = {name: plain_name(name) for name in names}
    taken = {}
    for field, choice in chosen:
        if matching := [choice] if choice in plain else [name for name in names if plain[name] == plain_name(choice)]:
            taken[field] = matching
    free = [name for name in names if not any(name in matching for matching in taken.values())]
    return {
        field: taken.get(field)
        or sorted((name for name in free if plain[name] in usual), key=lambda name: usual.index(plain[name]))
        for field, usual in _USUAL.items()
    }
