"""Runs this folder's fuzzers, and reads what they print."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from report import BenchError, Settings

Job = TypeVar("Job")
Result = TypeVar("Result")

# No run should come near this.
TIME_LIMIT_SECONDS = 1800


@dataclass(frozen=True)
class Fuzzer:
    """A program with one of its workloads chosen."""

    program: Path
    flags: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Fuzzed:
    has_failed: bool
    runs: int
    peak_mib: int
    cpu: float  # Seconds of user and system time.


def program(settings: Settings, name: str) -> Path:
    return settings.program(f"tests/bench/fuzzing/{name}")


def typed(settings: Settings, name: str, workload: str) -> Fuzzer:
    return Fuzzer(program(settings, name), flags=(f"--property={workload}",))


def provider(settings: Settings, name: str, workload: str) -> Fuzzer:
    return Fuzzer(program(settings, name), variables=(("WORKLOAD", workload),))


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="confute-bench-") as folder:
        yield Path(folder)


def fuzz(
    fuzzer: Fuzzer, seed: int, *flags: object, start: bytes | None = None, may_fail: bool = False
) -> Fuzzed:
    """Fuzzes from the input `start`, or from nothing. `flags` must bound the run.

    Unlike report.run, this may be called from several threads at once.
    """
    # timeout also forks, without which the fuzzer would inherit this process's peak memory.
    words = ["timeout", "--foreground", str(TIME_LIMIT_SECONDS), str(fuzzer.program), *fuzzer.flags]
    words += [f"-seed={seed}", "-print_final_stats=1", "-verbosity=0", "-print_funcs=0"]
    # By default a hang would hold up the benchmarks for twenty minutes.
    words += ["-timeout=10", *map(str, flags)]
    # Symbols for a failure's stack would take longer than most searches.
    env = {**os.environ, "ASAN_OPTIONS": "symbolize=0", **dict(fuzzer.variables)}
    with scratch_folder() as folder, (folder / "log").open("wb") as log:
        if start is not None:
            (folder / "start").write_bytes(start)
            words.append("-seed_inputs=start")
        process = subprocess.Popen(
            words, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output = (folder / "log").read_text(errors="replace")
        # By its name, so that a timeout or a lack of memory is not taken for the failure.
        has_failed = any(folder.glob("crash-*")) and "ERROR: AddressSanitizer" not in output
    stats = {name: int(value) for name, value in re.findall(r"^stat::(\w+): +(\d+)", output, re.M)}
    if not stats or (process.returncode != 0 and not (may_fail and has_failed)):
        raise BenchError(f"{shlex.join(words)} exited with {process.returncode}:\n{output[-2000:]}")
    cpu = usage.ru_utime + usage.ru_stime
    return Fuzzed(has_failed, stats["number_of_executed_units"], stats["peak_rss_mb"], cpu)


def two_at_a_time(work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    pool = ThreadPoolExecutor(2)
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"
