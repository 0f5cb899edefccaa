"""Which encoding a file is in."""

import codecs
import re

import webencodings

from tkg.errors import InputError

UNDECODABLE = "tkg.undecodable"
"""An error handler that leaves a mark for each bad byte, so that the byte costs only the item that holds it."""

_FIRST_MARK = 0xDC00
_MARK = re.compile("[\udc00-\udcff]")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Browsers decode GBK as GB18030, its superset.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030"}
# The euro sign, which browsers read and Python's codecs lack.
_EURO = {"gb18030": b"\x80", "big5hkscs": b"\xa3\xe1"}
# Defaults of servers and templates: Latin-1 and ASCII hold no Chinese, and UTF-16 would have its byte order mark.
_EMPTY_DECLARATIONS = {"iso8859-1", "cp1252", "ascii", "utf-16-le", ""}
_CHINESE_ENCODINGS = ["gb18030", "big5hkscs"]
_FEWEST_FOR_BIG5 = 18
"""A few characters of GBK look as much like Big5."""


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if (euro := _EURO.get(error.encoding)) and error.object.startswith(euro, error.start):
        return "€", error.start + len(euro)
    return "".join(chr(_FIRST_MARK + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(UNDECODABLE, _mark)


def _codec(label: str) -> str | None:
    """Python's codec for a label as browsers read it, or for one of Python's own names."""
    try:
        known = webencodings.lookup(label)
        name = codecs.lookup(known.codec_info.name if known and known.name != "replacement" else label).name
        "".encode(name)
    except (LookupError, ValueError):
        return None
    return _WIDER.get(name, name)


def codec_named(label: str) -> str:
    if name := _codec(label):
        return name
    raise InputError(f"unknown encoding {label!r}; name one such as gb18030 with --encoding")


def encoding_of(sample: bytes, chosen: str | None, labels: list[str]) -> str:
    """`chosen` is the user's word; `labels` are what the file and its server declare."""
    for mark, name in _BYTE_ORDER_MARKS.items():
        if sample.startswith(mark):
            return name
    if chosen:
        return codec_named(chosen)
    declared = sorted({_codec(label) or "" for label in labels} - _EMPTY_DECLARATIONS)
    if declared == ["utf-8"] or (declared and sample.isascii()):
        return declared[0]
    from charset_normalizer import from_bytes

    # UTF-8 is always a candidate: sites change to it and leave the old declaration in their templates.
    candidates = ["utf-8", *(declared or _CHINESE_ENCODINGS)]
    match = from_bytes(sample, cp_isolation=candidates, preemptive_behaviour=False).best()
    if match is None and len(declared) == 1:
        return declared[0]
    if match is None or (not declared and match.encoding == "big5hkscs" and _is_short(str(match))):
        raise InputError(
            "the encoding cannot be told, or some bytes are damaged; name it with --encoding, such as utf-8 or gbk"
        )
    return match.encoding


def _is_short(text: str) -> bool:
    return len(text) - len(text.encode("ascii", "ignore")) < _FEWEST_FOR_BIG5


def has_bad_bytes(text: str) -> bool:
    return bool(_MARK.search(text))


def with_marks_replaced(text: str, replacement: str) -> str:
    return _MARK.sub(replacement, text)


def with_bytes_escaped(text: str) -> str:
    return _MARK.sub(lambda mark: f"\\x{ord(mark[0]) - _FIRST_MARK:02x}", text)
