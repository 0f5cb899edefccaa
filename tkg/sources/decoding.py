"""Which encoding a file is in."""

import codecs
import re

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
# Publishers name the old character set and use characters of the wider one.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
# Defaults of servers and templates: the first three hold no Chinese, and UTF-16 would have its byte order mark.
_EMPTY_DECLARATIONS = {"iso8859-1", "cp1252", "ascii", "utf-16", ""}
_CHINESE_ENCODINGS = ["utf_8", "gb18030", "cp950"]


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(_FIRST_MARK + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(UNDECODABLE, _mark)


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(label.lower().removeprefix("x-")).name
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
    if len(declared) == 1:
        return declared[0]
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=declared or _CHINESE_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(
            "the encoding cannot be told, or some bytes are damaged; name it with --encoding, such as utf-8"
        )
    return match.encoding


def has_bad_bytes(text: str) -> bool:
    return bool(_MARK.search(text))


def with_marks_replaced(text: str, replacement: str) -> str:
    return _MARK.sub(replacement, text)


def with_bytes_escaped(text: str) -> str:
    return _MARK.sub(lambda mark: f"\\x{ord(mark[0]) - _FIRST_MARK:02x}", text)
