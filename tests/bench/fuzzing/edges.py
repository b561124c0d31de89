"""Counts the edges of a library that a corpus covers, apart from those of its harness."""

import functools
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from report import BenchError, Settings

from .runs import Fuzzed, Fuzzer, fuzz, program, scratch_folder


@dataclass(frozen=True)
class Library:
    title: str
    name: str
    headers: str  # Part of the path of each of its files.

    def fuzzer(self, settings: Settings, kind: str) -> Fuzzer:
        return Fuzzer(program(settings, f"libraries/{kind}_{self.name}"))


LIBRARIES = (
    Library("toml++", "toml", "/toml++/"),
    Library("JSON Patch", "json_patch", "/nlohmann/"),
    Library("Boost ICL", "icl", "/boost/icl/"),
)


@dataclass(frozen=True)
class Covered:
    fuzzed: Fuzzed
    times: list[float]  # For each edge that was reached, the seconds until then. Sorted.


def _output(*words: str, text: str = "", env: dict[str, str] | None = None) -> str:
    done = subprocess.run(words, input=text, env=env, capture_output=True, errors="replace")
    if done.returncode != 0:
        raise BenchError(f"{words[0]} exited with {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def first_inputs(judge: Path, inputs: list[Path]) -> dict[str, int]:
    """Each edge's address, and the index of the first input to reach it or -1."""
    listing = "".join(f"{path}\n" for path in inputs)
    output = _output(str(judge), text=listing, env={**os.environ, "REPLAY": "/dev/stdin"})
    return {address: int(index) for address, index in map(str.split, output.splitlines())}


@functools.cache
def library_edges(library: Library, fuzzer: Fuzzer) -> frozenset[str]:
    """The addresses of the edges whose line of source is the library's."""
    addresses = list(first_inputs(fuzzer.program, []))
    flags = ("--functions=none", "--output-style=GNU", "--no-inlines", f"--obj={fuzzer.program}")
    places = _output("llvm-symbolizer", *flags, text="\n".join(addresses) + "\n").splitlines()
    pairs = zip(addresses, places, strict=True)
    return frozenset(address for address, place in pairs if library.headers in place)


def cover(library: Library, fuzzer: Fuzzer, seed: int, *flags: str) -> Covered:
    """Fuzzes from nothing, and replays the corpus in the order in which it was written."""
    with scratch_folder() as corpus:
        # A file's time, so that both ends of an interval come from one clock.
        start = corpus.stat().st_mtime
        # The folder also keeps the inputs that libFuzzer has dropped, which it must not read back.
        fuzzed = fuzz(fuzzer, seed, "-reload=0", *flags, corpus)
        dated = sorted((path.stat().st_mtime - start, path) for path in corpus.iterdir())
        # libFuzzer runs the empty input first, but never writes it.
        dated.insert(0, (0.0, Path(os.devnull)))
        firsts = first_inputs(fuzzer.program, [path for _, path in dated])
    indices = (firsts[address] for address in library_edges(library, fuzzer))
    return Covered(fuzzed, sorted(dated[index][0] for index in indices if index >= 0))
