"""Writes files in the formats of targets/records.cc."""

import random
import struct
import zlib
from collections.abc import Sequence

FORMATS = ("crc", "sum", "digest", "strict", "counted", "decimal")


def _size(form: str, size: int) -> bytes:
    if form == "digest":
        return bytes([size]) if size < 128 else bytes([size & 127 | 128, size >> 7])
    if form == "decimal":
        return b"%d:" % size
    return struct.pack({"sum": "<I", "strict": "B"}.get(form, ">H"), size)


def _checksum(form: str, content: bytes) -> bytes:
    crc = zlib.crc32(content)
    if form == "digest":
        return struct.pack("<III", crc, crc * 31 % 2**32, crc * 961 % 2**32)
    sums = {"crc": struct.pack(">I", crc), "sum": bytes([(0x5A + sum(content)) % 256])}
    return sums.get(form, b"")


def record(form: str, kind: int, content: bytes) -> bytes:
    return bytes([kind]) + _size(form, len(content)) + content + _checksum(form, content)


def listed(form: str, records: Sequence[bytes]) -> bytes:
    return (bytes([len(records)]) if form == "counted" else b"") + b"".join(records)


def nested(form: str, content: bytes, seed: int | None = None) -> bytes:
    """A file with `content` two deep. With a seed, about a kilobyte of other records lies around."""
    rng = random.Random(seed)

    def others(most_bytes: int) -> list[bytes]:
        if seed is None:
            return []
        most_bytes //= 5 if form == "strict" else 1
        sizes = [rng.randrange(most_bytes) for _ in range(rng.randint(1, 3))]
        return [record(form, rng.randrange(8, 200), rng.randbytes(size)) for size in sizes]

    inner = record(form, 7, content + (b"" if seed is None else rng.randbytes(20)))
    for _ in range(2):
        inner = record(form, 1, listed(form, [*others(60), inner, *others(60)]))
    return b"RECS" + listed(form, [*others(250), inner, *others(250)])
