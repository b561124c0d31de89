"""What every benchmark needs: its settings, timed commands and Markdown tables."""

import ctypes
import os
import resource
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


class BenchError(Exception):
    """A measurement could not be made."""


@dataclass(frozen=True)
class Settings:
    build: Path
    seed_count: int | None

    def seeds(self, default: int) -> range:
        """From 1, because libFuzzer takes 0 as a request for a random seed."""
        return range(1, (self.seed_count or default) + 1)

    def program(self, path: str) -> Path:
        program = self.build / path
        if not program.is_file():
            raise BenchError(f"{program} was not built")
        return program


@dataclass(frozen=True)
class Timed:
    status: int
    stdout: str
    stderr: str
    wall: float  # Seconds.
    cpu: float  # Seconds of user and system time, in the whole process tree.

    def rows(self) -> list[list[str]]:
        """The output, as tab-separated fields."""
        return [line.split("\t") for line in self.stdout.splitlines()]


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _reap_orphans() -> None:
    try:
        while True:
            os.wait()
    except ChildProcessError:
        pass


def run(
    *command: object,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    statuses: Sequence[int] | None = (0,),
) -> Timed:
    """Runs a command that ends by itself. `env` adds variables; `statuses=None` accepts any.

    CPU time is counted over all of this process's children, so run one command at a time.
    """
    words = [str(word) for word in command]
    # Nobody waits for a sanitizer's symbolizer, so its time counts only if we adopt it.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # Files, because reading a pipe would take time from the command.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        cpu, start = _children_cpu(), time.perf_counter()
        status = subprocess.call(
            words,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
        )
        wall = time.perf_counter() - start
        _reap_orphans()
        out.seek(0)
        err.seek(0)
        stdout, stderr = (file.read().decode(errors="replace") for file in (out, err))
    if statuses is not None and status not in statuses:
        raise BenchError(f"{shlex.join(words)} exited with {status}:\n{(stderr or stdout)[-2000:]}")
    return Timed(status, stdout, stderr, wall, _children_cpu() - cpu)


def print_text(text: str) -> None:
    print(text, end="\n\n", flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column is aligned left, and the others, which hold figures, right."""
    lines = [[str(cell).replace("|", "\\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    for first, *others in lines:
        cells = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        print("| " + " | ".join(cells) + " |")
    print(flush=True)
