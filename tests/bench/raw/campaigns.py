"""Runs one fuzzer on one library for some CPU time, and dates the edges that it finds."""

import os
import re
import signal
import subprocess
import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fuzzing.edges import first_inputs
from fuzzing.runs import scratch_folder
from report import BenchError

from .build import afl_tool

POLL_SECONDS = 0.05
AFL_SETTINGS = (
    "AFL_NO_UI",
    "AFL_NO_AFFINITY",
    "AFL_SKIP_CPUFREQ",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
)


@dataclass(frozen=True)
class Plan:
    program: Path
    judge: Path  # The build whose edges count.
    samples: Sequence[bytes]
    seed: int
    seconds: float  # Of CPU time.
    flags: Sequence[str] = ()
    cmplog: Path | None = None  # Set for AFL++, and only for it.


@dataclass(frozen=True)
class Campaign:
    times: list[float]  # For each edge that was reached, the CPU seconds until then. Sorted.
    runs: int
    seconds: float

    def edges_at(self, seconds: float) -> int:
        return bisect_right(self.times, seconds)


def _cpu_seconds(pid: int) -> float:
    """Of a process and its descendants, whether they are alive or were waited for."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(_cpu_seconds(int(child)) for child in children)


class _CpuClock:
    """Maps the time of day to the CPU time used until then, so that other load does not matter."""

    def __init__(self) -> None:
        self._walls = [time.time()]
        self._used = [0.0]

    @property
    def used(self) -> float:
        return self._used[-1]

    def used_at(self, wall: float) -> float:
        return self._used[min(bisect_left(self._walls, wall), len(self._used) - 1)]

    def run(self, words: list[str], folder: Path, limit: float) -> int | None:
        """Returns the exit code, or None if the command was stopped at the limit."""
        env = {**os.environ, **dict.fromkeys(AFL_SETTINGS, "1")}
        before = self.used
        with (folder / "log").open("ab") as log:
            process = subprocess.Popen(words, cwd=folder, env=env, stdout=log, stderr=log)
        try:
            while self.used < limit and process.poll() is None:
                time.sleep(POLL_SECONDS)
                self._walls.append(time.time())
                self._used.append(max(self.used, before + _cpu_seconds(process.pid)))
            return process.poll()
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(timeout=5)
            except subprocess.TimeoutExpired:
                process.kill()  # libFuzzer's handler can wait for a lock that it interrupted.
                process.wait()


def _run_libfuzzer(plan: Plan, folder: Path, clock: _CpuClock) -> tuple[dict[Path, float], int]:
    """Returns when each input was written, and the number of runs. A crash restarts the fuzzer."""
    (folder / "corpus").mkdir()
    words = [str(plan.program), "-reload=0", "-timeout=2", "-print_final_stats=1", "-print_funcs=0"]
    for restart in range(100):
        seed = f"-seed={plan.seed + 1000 * restart}"
        command = [*words, seed, *plan.flags, "corpus", "samples"]
        if not clock.run(command, folder, plan.seconds):
            break
    log = (folder / "log").read_text(errors="replace")
    counts = re.findall(r"^stat::number_of_executed_units: (\d+)", log, re.M)
    counts = counts or re.findall(r"^#(\d+)", log, re.M)[-1:]
    if not counts:
        raise BenchError(f"{plan.program.name} did not run:\n{log[-2000:]}")
    written = {path: path.stat().st_mtime for path in (folder / "corpus").iterdir()}
    return written, sum(map(int, counts))


def _run_afl(plan: Plan, folder: Path, clock: _CpuClock) -> tuple[dict[Path, float], int]:
    if not plan.samples:
        (folder / "samples" / "0").write_bytes(b"\n")  # It needs one input to start from.
    words = [afl_tool("afl-fuzz"), "-i", "samples", "-o", ".", "-s", str(plan.seed)]
    start = time.time()
    if clock.run([*words, "-c", str(plan.cmplog), "--", str(plan.program)], folder, plan.seconds):
        raise BenchError(f"afl-fuzz failed:\n{(folder / 'log').read_text(errors='replace')[-2000:]}")
    # AFL++ trims its files later, so their names tell their times.
    written = {
        path: start + int(re.findall(r"time:(\d+)", path.name)[0]) / 1000
        for path in (folder / "default" / "queue").glob("id:*")
    }
    stats = (folder / "default" / "fuzzer_stats").read_text()
    return written, int(re.findall(r"execs_done *: (\d+)", stats)[0])


def fuzz(plan: Plan, keep_in: Path | None = None) -> Campaign:
    """`keep_in` names a new folder for the corpus."""
    with scratch_folder() as folder:
        (folder / "samples").mkdir()
        for index, sample in enumerate(plan.samples):
            (folder / "samples" / str(index)).write_bytes(sample)
        clock = _CpuClock()
        written, runs = (_run_afl if plan.cmplog else _run_libfuzzer)(plan, folder, clock)
        dated = [(0.0, path) for path in (Path(os.devnull), *(folder / "samples").iterdir())]
        dated += sorted((clock.used_at(wall), path) for path, wall in written.items())
        indices = first_inputs(plan.judge, [path for _, path in dated]).values()
        if keep_in is not None:
            (folder / "corpus").rename(keep_in)
    return Campaign(sorted(dated[index][0] for index in indices if index >= 0), runs, clock.used)
