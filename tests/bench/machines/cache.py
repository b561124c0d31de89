"""The eviction bug of the example lru_cache, beside RapidCheck's state testing."""

import json
import re
from pathlib import Path
from statistics import median

from report import BenchError, Settings, print_table, run
from shrinking.runs import scratch_folder

# Seconds, and the steps that were left.
Shrunk = tuple[float, int]


def with_confute(fuzzer: Path, seed: int, command: str) -> Shrunk:
    with scratch_folder() as folder:
        flags = ("--property=Evicts", command, f"-seed={seed}", "--json=report.json")
        timed = run(fuzzer, *flags, cwd=folder, statuses=(1,))
        failure = json.loads((folder / "report.json").read_text())["failures"][0]
    return timed.wall, len(re.findall(r"\b(?:Get|Put|Erase)\{", failure["values"][0]["text"]))


def with_rapidcheck(program: Path, seed: int) -> Shrunk:
    timed = run(program, env={"RC_PARAMS": f"seed={seed} max_success=10000"}, statuses=(1,))
    steps = len(re.findall(r"\bstep (?:Get|Put|Erase)\b", timed.stderr))
    if steps == 0:
        raise BenchError(f"RapidCheck printed no steps:\n{timed.stderr}")
    return timed.wall, steps


def cache(settings: Settings) -> None:
    """A sequence bug: time from start to report, and steps left."""
    fuzzer = settings.program("fuzz_targets/lru_cache")
    rapidcheck = settings.program("tests/bench/machines/rapidcheck_cache")
    seeds = settings.seeds(20)
    results = {
        "Confute --hunt": [with_confute(fuzzer, seed, "--hunt") for seed in seeds],
        "Confute --check": [with_confute(fuzzer, seed, "--check=10000") for seed in seeds],
        "RapidCheck": [with_rapidcheck(rapidcheck, seed) for seed in seeds],
    }
    rows = []
    for tool, shrunk in results.items():
        times, steps = zip(*shrunk)
        rows.append(
            [tool, f"{1000 * median(times):,.0f}", f"{1000 * max(times):,.0f}"]
            + [min(steps), median(steps), max(steps)]
        )
    print_table(["Tool", "Median ms", "Most ms", "Least steps", "Median steps", "Most steps"], rows)
