"""Bulky values as short text. The embedded database's commits cost what its text columns weigh."""

import binascii
import json
import zlib
from typing import Any


def pack(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return binascii.b2a_base64(zlib.compress(text.encode()), newline=False).decode()


def unpack(packed: str) -> Any:
    return json.loads(zlib.decompress(binascii.a2b_base64(packed)))
