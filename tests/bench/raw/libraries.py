"""The real libraries of the raw-byte benchmarks: where their sources are, and their samples."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from report import BenchError, run


@dataclass(frozen=True)
class Tarball:
    """An upstream release, as Debian 12 has it."""

    name: str
    path: str  # Within Debian's pool.
    sha256: str


TARBALLS = (
    Tarball(
        "expat",
        "e/expat/expat_2.5.0.orig.tar.gz",
        "ab00ee05c7067fd10a35c5d2a4922ebba746ddd50ff83b79c828da17bbdf1757",
    ),
    Tarball(
        "libyaml",
        "liby/libyaml/libyaml_0.2.5.orig.tar.gz",
        "fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e",
    ),
    Tarball(
        "md4c",
        "m/md4c/md4c_0.4.8.orig.tar.gz",
        "4a457df853425b6bb6e3457aa1d1a13bccec587a04c38c622b1013a0da41439f",
    ),
    Tarball(
        "lua",
        "l/lua5.4/lua5.4_5.4.4.orig.tar.gz",
        "164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61",
    ),
    Tarball(
        "libpng",
        "libp/libpng1.6/libpng1.6_1.6.39.orig.tar.gz",
        "a00e9d2f2f664186e4202db9299397f851aea71b36a35e74910b8820e380d441",
    ),
    Tarball(
        "zlib",
        "z/zlib/zlib_1.2.13.dfsg.orig.tar.bz2",
        "71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1",
    ),
    Tarball(
        "lcms2",
        "l/lcms2/lcms2_2.14.orig.tar.gz",
        "28474ea6f6591c4d4cee972123587001a4e6e353412a41b3e9e82219818d5740",
    ),
    Tarball(
        "libexif",
        "libe/libexif/libexif_0.6.24.orig.tar.gz",
        "d3fb7c47829ec4d2def39aa38f4c35a0891763448a05dbf216a329a12bf198f9",
    ),
    Tarball(
        "nghttp2",
        "n/nghttp2/nghttp2_1.52.0.orig.tar.gz",
        "6b71561a9950b4a90fa36aa3160763f1437f3730d7a12434e416aa3f4ab145e0",
    ),
)


@dataclass(frozen=True)
class Subject:
    name: str
    sample_files: tuple[str, ...] = ()  # Patterns within the library's own sources.
    samples: tuple[bytes, ...] = ()  # For a library that ships no small files.


def _frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    """One frame of HTTP/2."""
    return len(payload).to_bytes(3, "big") + bytes([kind, flags, 0, 0, 0, stream]) + payload


_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + _frame(4, 0, 0, b"\0\3\0\0\0\x64")
_REQUEST = b"\x86\x84\x41\x04host"

SUBJECTS = (
    Subject(
        "expat",
        samples=(
            b'<?xml version="1.0"?>\n<shop open="yes">\n  <item id="1">Tea &amp; milk</item>\n'
            b"  <!-- sold out -->\n  <item id='2'/>\n</shop>\n",
            b'<!DOCTYPE note [<!ENTITY who "you">]>\n<note xmlns:a="urn:a"><a:to>&who;</a:to></note>',
        ),
    ),
    Subject("libyaml", ("examples/*.yaml",)),
    Subject(
        "md4c",
        ("LICENSE.md",),
        (b"# Title\n\nSome *text*, `code` and a [link](to.html).\n\n- one\n- two\n\n> A quote\n",),
    ),
    Subject(
        "lua",
        samples=(
            b"local function add(a, b) return a + b end\nlocal sum = 0\n"
            b"for i = 1, 10 do sum = add(sum, i) end\nreturn sum\n",
            b'local t = {name = "x", 1, 2}\nif #t > 1 then t.name = t.name .. "y" else t = nil end\n',
        ),
    ),
    Subject("libpng", ("contrib/pngsuite/basn[0246]?08.png", "contrib/pngsuite/basn3p02.png")),
    Subject("lcms2", ("testbed/test5.icc", "testbed/crayons.icc")),
    Subject("libexif", ("test/testdata/canon*_1.jpg", "test/testdata/pentax*_2.jpg")),
    Subject(
        "nghttp2",
        samples=(
            _GREETING + _frame(1, 5, 1, b"\x82" + _REQUEST),
            _GREETING + _frame(1, 4, 1, b"\x83" + _REQUEST) + _frame(0, 1, 1, b"body"),
        ),
    ),
)


def _download(tarball: Tarball, file: Path) -> None:
    """Takes it from the first of apt's own mirrors that has it."""
    listing = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian"]
    if shutil.which(listing[0]) is not None:
        mirrors = subprocess.run(listing, capture_output=True, text=True).stdout.split()
        for mirror in dict.fromkeys(mirrors):
            try:
                urllib.request.urlretrieve(f"{mirror}pool/main/{tarball.path}", file)
                return
            except OSError:
                continue
    raise BenchError(f"no Debian mirror of apt's has {tarball.path}; set CONFUTE_LIBRARIES")


def unpack_sources(folder: Path, tarballs: Sequence[Tarball] = TARBALLS) -> Path:
    """Returns the folder that has a subfolder for each library: the user's, or else `folder`."""
    if named := os.environ.get("CONFUTE_LIBRARIES"):
        if missing := [t.name for t in tarballs if not Path(named, t.name).is_dir()]:
            raise BenchError(f"CONFUTE_LIBRARIES lacks these subfolders: {' '.join(missing)}")
        return Path(named).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    for tarball in tarballs:
        if (folder / tarball.name).is_dir():
            continue
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            file, unpacked = Path(scratch, "tarball"), Path(scratch, "unpacked")
            _download(tarball, file)
            if hashlib.sha256(file.read_bytes()).hexdigest() != tarball.sha256:
                raise BenchError(f"{tarball.path} does not have the expected SHA-256")
            unpacked.mkdir()
            run("tar", "xf", file, "--strip-components=1", "--no-same-owner", "-C", unpacked)
            unpacked.rename(folder / tarball.name)
    return folder


def samples_of(subject: Subject, sources: Path) -> list[bytes]:
    folder = sources / subject.name
    files = sorted(file for pattern in subject.sample_files for file in folder.glob(pattern))
    return [*subject.samples, *(file.read_bytes() for file in files)]
