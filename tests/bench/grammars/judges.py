"""Parsers that share nothing with Confute, and that say whether they accept a text."""

import ctypes
import json
import sqlite3
import subprocess
import xml.parsers.expat
from collections.abc import Callable
from email.headerregistry import HeaderRegistry

Judge = Callable[[bytes], bool]


def is_json(text: bytes) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def is_sql(text: bytes) -> bool:
    """SQLite also looks up tables as it parses, so only its errors of syntax count."""
    database = sqlite3.connect(":memory:")
    database.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
    try:
        database.execute(text.decode())
    except (sqlite3.Error, ValueError) as error:
        signs = ("syntax error", "unrecognized token", "incomplete input", "null character")
        return not any(sign in str(error) for sign in signs)
    return True


def is_lua(text: bytes) -> bool:
    return subprocess.run(["luac5.4", "-p", "-"], input=text, capture_output=True).returncode == 0


def is_xml(text: bytes) -> bool:
    try:
        xml.parsers.expat.ParserCreate("utf-8").Parse(text, True)
    except xml.parsers.expat.ExpatError:
        return False
    return True


def is_address(text: bytes) -> bool:
    """Python also lists obsolete syntax as a defect, though RFC 5322 has it."""
    try:
        defects = HeaderRegistry()("To", text.decode().replace("\r\n", "")).defects
    except (ValueError, IndexError, AttributeError):
        return False
    return all(type(defect).__name__ != "InvalidHeaderDefect" for defect in defects)


def is_uri(text: bytes) -> bool:
    library = ctypes.CDLL("liburiparser.so.1")
    uri = ctypes.create_string_buffer(1024)  # Larger than its struct.
    is_parsed = library.uriParseSingleUriA(uri, text, None) == 0
    library.uriFreeUriMembersA(uri)
    return bool(is_parsed)
