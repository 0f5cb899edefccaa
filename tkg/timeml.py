"""An analysed document as TimeML 1.2.1, in the layout of TempEval-3: DOCID, DCT, TITLE, TEXT, then the links."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from tkg.records import PUBLISHED, Analysis, Event, Time
from tkg.zh.polarity import is_negated

_PUBLICATION = "t0"
_CLASSES = {"say": "REPORTING", "perceive": "PERCEPTION"}
_TENSES = {"past": "PAST", "ongoing": "PRESENT", "future": "FUTURE", "unreal": "NONE"}
# TimeML has no relation for mere overlap; SIMULTANEOUS is the nearest.
_RELATIONS = {"BEFORE": "BEFORE", "AFTER": "AFTER", "OVERLAP": "SIMULTANEOUS"}
_UNKNOWN = {"DATE": "XXXX-XX-XX", "TIME": "XXXX-XX-XXTXX:XX", "DURATION": "PXD", "SET": "PXD"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_timeml(analysis: Analysis) -> str:
    """One `<TimeML>` element. A character that XML cannot hold becomes U+FFFD, so offsets still hold."""
    document = analysis.document
    root = Element("TimeML")
    SubElement(root, "DOCID").text = document.id
    if document.published:
        attributes = {"tid": _PUBLICATION, "type": "TIME" if "T" in document.published else "DATE"}
        attributes |= {"value": document.published, "functionInDocument": "PUBLICATION_TIME"}
        SubElement(SubElement(root, "DCT"), "TIMEX3", attributes).text = document.published
    if document.title:
        SubElement(root, "TITLE").text = document.title
    root.append(_text(analysis))
    for event in analysis.events:
        root.append(_make_instance(event, document.text))
    for number, link in enumerate(_links(analysis), 1):
        SubElement(root, "TLINK", {"lid": f"l{number}", **link})
    root.text = "\n"
    for child in root:
        child.tail = "\n"
    # A parser would turn a bare carriage return into a line feed.
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode")).replace("\r", "&#13;")


def _instance(event: str) -> str:
    return f"ei{event.removeprefix('e')}"


def _make_instance(event: Event, text: str) -> Element:
    """An unreal event is never written as one that happened: it is either negated or has a modality."""
    negated = is_negated(text, event.start, unreal=event.status == "unreal")
    attributes = {
        "eiid": _instance(event.id),
        "eventID": event.id,
        "tense": _TENSES[event.status],
        "aspect": "PROGRESSIVE" if event.status == "ongoing" else "NONE",
        "pos": "OTHER",
        "polarity": "NEG" if negated else "POS",
    }
    if event.status == "unreal" and not negated:
        attributes["modality"] = "IRREALIS"
    return Element("MAKEINSTANCE", attributes)


def _text(analysis: Analysis) -> Element:
    text = analysis.document.text
    time_ids = {time.id for time in analysis.times}
    spans = [(time.start, time.end, _timex(time, time_ids, analysis)) for time in analysis.times]
    spans += [(event.start, event.end, _event(event)) for event in analysis.events]
    root = Element("TEXT")
    done = 0
    for start, end, element in sorted(spans, key=lambda span: (span[0], -span[1])):
        # Tags cannot overlap, so a trigger within a time (震后三天) becomes an empty tag after it.
        start, end = max(start, done), max(end, done)
        _append_text(root, text[done:start])
        element.text, done = text[start:end], end
        root.append(element)
    _append_text(root, text[done:])
    return root


def _append_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = text
    else:
        parent.text = text


def _timex(time: Time, time_ids: set[str], analysis: Analysis) -> Element:
    attributes = {"tid": time.id, "type": time.type, "value": time.value or _UNKNOWN[time.type]}
    if time.type == "SET":
        attributes["quant"] = "EVERY"
    if time.mod:
        attributes["mod"] = time.mod
    if time.reference in ("global", "local", "event"):
        attributes["temporalFunction"] = "true"
    if time.anchor == PUBLISHED and analysis.document.published:
        attributes["anchorTimeID"] = _PUBLICATION
    elif time.anchor is not None and time.anchor in time_ids:
        attributes["anchorTimeID"] = time.anchor
    return Element("TIMEX3", attributes)


def _event(event: Event) -> Element:
    return Element("EVENT", {"eid": event.id, "class": _CLASSES.get(event.type, "OCCURRENCE")})


def _links(analysis: Analysis) -> Iterator[dict[str, str]]:
    lengths = {time.id for time in analysis.times if time.type == "DURATION"}
    for event in analysis.events:
        if event.time:
            relation = "DURING" if event.time in lengths else "IS_INCLUDED"
            yield {"eventInstanceID": _instance(event.id), "relatedToTime": event.time, "relType": relation}
    first_mentions = {event.id: event.same_as or event.id for event in analysis.events}
    for link in analysis.relations:
        same = link.relation == "OVERLAP" and first_mentions[link.source] == first_mentions[link.target]
        yield {
            "eventInstanceID": _instance(link.source),
            "relatedToEventInstance": _instance(link.target),
            "relType": "IDENTITY" if same else _RELATIONS[link.relation],
        }
