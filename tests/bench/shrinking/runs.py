"""Runs this folder's programs, and reads what they print."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from report import Settings, Timed, run


@dataclass(frozen=True)
class Problem:
    name: str
    group: str
    minimum: str


@dataclass(frozen=True)
class Shrunk:
    """One seed's result, with the calls made up to three points."""

    values: str
    fixed_point: int = 0
    last_gain: int = 0
    total: int = 0
    start_length: int = 0


def program(settings: Settings, name: str) -> Path:
    return settings.program(f"tests/bench/shrinking/{name}")


def problems(settings: Settings, group: str) -> list[Problem]:
    listed = [Problem(*row) for row in run(program(settings, "shrink_challenge")).rows()]
    return [problem for problem in listed if problem.group == group]


def read_shrunk(timed: Timed) -> list[Shrunk]:
    return [Shrunk(values, *map(int, figures)) for values, *figures in timed.rows()]


def shrink(
    settings: Settings, problem: Problem, seeds: range, start: str, parts: str = "both"
) -> list[Shrunk]:
    command = (program(settings, "shrink_challenge"), problem.name, len(seeds), start, parts)
    return read_shrunk(run(*command))


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="confute-bench-") as folder:
        yield Path(folder)


def find_crash(
    fuzzer: Path, seed: int, folder: Path, *flags: str, env: Mapping[str, str] | None = None
) -> Path | None:
    """Fuzzes from an empty corpus. `flags` must bound the search."""
    run(fuzzer, f"-seed={seed}", *flags, cwd=folder, env=env, statuses=None)
    # By its name, so that a timeout or a lack of memory is not taken for the bug.
    return next(folder.glob("crash-*"), None)


def minimize_crash(
    fuzzer: Path, seed: int, crash: Path, runs: int, env: Mapping[str, str] | None = None
) -> tuple[Timed, Path]:
    """Also returns the smallest file that still crashes."""
    result = crash.with_name("minimized")
    flags = (f"-runs={runs}", f"-seed={seed}", f"-exact_artifact_path={result}")
    timed = run(fuzzer, "-minimize_crash=1", *flags, crash, cwd=crash.parent, env=env)
    return timed, result if result.exists() else crash


def share(hits: Iterable[bool]) -> str:
    """Rounded down, so that 100% means every one."""
    outcomes = list(hits)
    return f"{100 * sum(outcomes) // len(outcomes)}%" if outcomes else "-"


def mean(figures: Iterable[float]) -> str:
    listed = list(figures)
    return f"{fmean(listed):,.0f}" if listed else "-"


CALL_COLUMNS = ("At minimum", "First fixed point", "Last gain", "End")


def call_cells(results: Sequence[Shrunk], minimum: str) -> list[str]:
    return [
        share(result.values == minimum for result in results),
        mean(result.fixed_point for result in results),
        mean(result.last_gain for result in results),
        mean(result.total for result in results),
    ]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"
