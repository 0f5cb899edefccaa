"""New and changed events as an Atom feed (RFC 4287)."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tkg.formats.dates import last_reported, when, zoned
from tkg.formats.lines import as_html, line, link, plain
from tkg.graph.schema import DEFAULT_ZONE
from tkg.questions.answers import Row

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def atom(rows: Iterable[Row], *, title: str, id: str, url: str | None = None, zone: str = DEFAULT_ZONE) -> str:
    """A feed with the most recently reported event first.

    `id` is any text that stays the same for this feed, such as its story's id, and `url` is where it is served.
    An entry keeps its id when its event changes, so that a feed reader updates it.
    """
    from uuid import NAMESPACE_URL, uuid5  # Questions on the command line do without these two.
    from xml.etree.ElementTree import Element, SubElement, tostring

    def add(parent: "Element", **children: str) -> None:
        for name, text in children.items():
            SubElement(parent, name).text = text

    newest_first = sorted(rows, key=lambda row: last_reported(row, zone))[::-1]
    updated = last_reported(newest_first[0], zone) if newest_first else zoned("1970-01-02", zone)
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    add(feed, id=uuid5(NAMESPACE_URL, f"tkg:feed:{id}").urn, title=plain(title), updated=updated.isoformat())
    add(SubElement(feed, "author"), name="tkg")
    if own := link(url):
        SubElement(feed, "link", rel="self", type="application/atom+xml", href=own)
    for row in newest_first:
        entry = SubElement(feed, "entry")
        name = uuid5(NAMESPACE_URL, f"tkg:event:{row.cluster or row.id}").urn
        add(entry, id=name, title=f"{when(row)} {line(row)}", updated=last_reported(row, zone).isoformat())
        if row.publisher:
            add(SubElement(entry, "author"), name=plain(row.publisher))
        if article := link(row.url):
            SubElement(entry, "link", rel="alternate", href=article)
        SubElement(entry, "category", term=row.type)
        SubElement(entry, "content", type="html").text = as_html(row)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(feed, encoding="unicode")}\n'
