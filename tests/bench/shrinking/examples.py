"""The time to shrink real bugs, against libFuzzer's own minimizer."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from report import BenchError, Settings, Timed, print_table, print_text, run

from .runs import find_crash, minimize_crash, program, scratch_folder, verdict

EXAMPLES = ("fmt_fixed", "toml_round_trip")
DEFAULT_SEEDS = 10
SECONDS_TO_FIND = 20
RUNS_TO_MINIMIZE = 20_000
AIM = 0.2

# From an empty corpus these bugs show within a few bytes, which leaves little to minimize. So the
# fuzzers also start from one random input of this many bytes.
CORPORA = {"empty corpus": 0, "1 KiB corpus": 1024}


@dataclass(frozen=True)
class Reduction:
    timed: Timed
    bytes_before: int
    bytes_after: int


Reducer = Callable[[Path, int, Path], tuple[Timed, Path]]


def with_confute(fuzzer: Path, seed: int, crash: Path) -> tuple[Timed, Path]:
    timed = run(fuzzer, f"--shrink={crash}", f"-seed={seed}", "--json=r.json", cwd=crash.parent)
    # Failures met by the way are shrunk too, but the input's own comes first.
    failure = json.loads((crash.parent / "r.json").read_text())["failures"][0]
    return timed, crash.parent / failure["file"]


def with_libfuzzer(fuzzer: Path, seed: int, crash: Path) -> tuple[Timed, Path]:
    return minimize_crash(fuzzer, seed, crash, RUNS_TO_MINIMIZE)


def reduce_crashes(fuzzer: Path, seeds: range, size: int, reducer: Reducer) -> list[Reduction]:
    reductions = []
    for seed in seeds:
        with scratch_folder() as folder:
            corpus = folder / "corpus"
            corpus.mkdir()
            if size > 0:
                (corpus / "start").write_bytes(random.Random(seed).randbytes(size))
            flags = (f"-max_total_time={SECONDS_TO_FIND}", str(corpus))
            crash = find_crash(fuzzer, seed, folder, *flags)
            if crash is not None:
                timed, result = reducer(fuzzer, seed, crash)
                reductions.append(Reduction(timed, crash.stat().st_size, result.stat().st_size))
    return reductions


def mean_wall(reductions: Sequence[Reduction]) -> float:
    return fmean(reduction.timed.wall for reduction in reductions)


def mean_cpu(reductions: Sequence[Reduction]) -> float:
    return fmean(reduction.timed.cpu for reduction in reductions)


def cells(reductions: Sequence[Reduction], seeds: range) -> list[str]:
    found = f"{len(reductions)} of {len(seeds)}"
    if not reductions:
        return [found, "-", "-", "-", "-"]
    return [
        found,
        f"{fmean(reduction.bytes_before for reduction in reductions):.0f}",
        f"{fmean(reduction.bytes_after for reduction in reductions):.0f}",
        f"{mean_wall(reductions):.2f}",
        f"{mean_cpu(reductions):.2f}",
    ]


def compare(name: str, ours: Sequence[Reduction], theirs: Sequence[Reduction]) -> str:
    if not ours or not theirs:
        return f"- {name}: not compared, for want of crash files."
    by_wall, by_cpu = mean_wall(ours) / mean_wall(theirs), mean_cpu(ours) / mean_cpu(theirs)
    return (
        f"- {name}: `--shrink` takes **{by_wall:.2f}** of the wall time and **{by_cpu:.2f}** of "
        f"the CPU time (aim: at most {AIM}, {verdict(max(by_wall, by_cpu) <= AIM)})."
    )


def examples(settings: Settings) -> None:
    """The time to shrink the examples' crash files."""
    seeds = settings.seeds(DEFAULT_SEEDS)
    rows, comparisons = [], []
    for name in EXAMPLES:
        try:
            example = settings.program(f"fuzz_targets/{name}")
            harness = program(settings, f"provider_{name}")
        except BenchError:
            comparisons.append(f"- {name}: not measured, because it is left out of this build.")
            continue
        for corpus, size in CORPORA.items():
            label = f"{name}, {corpus}"
            ours = reduce_crashes(example, seeds, size, with_confute)
            theirs = reduce_crashes(harness, seeds, size, with_libfuzzer)
            rows.append([f"{label}, `--shrink`", *cells(ours, seeds)])
            rows.append([f"{label}, `-minimize_crash`", *cells(theirs, seeds)])
            comparisons.append(compare(label, ours, theirs))
    print_text(
        f"Against `-minimize_crash=1 -runs={RUNS_TO_MINIMIZE}` on a FuzzedDataProvider harness for "
        "the same property. Neither has sanitizers. Each starts from its own crash files, found "
        f"within {SECONDS_TO_FIND} s. The time of `--shrink` includes explaining, and any other "
        "failures that it meets. Figures are means, and the two byte formats differ."
    )
    print_table(["Run", "Found", "Bytes before", "Bytes after", "Wall (s)", "CPU (s)"], rows)
    print_text("\n".join(comparisons))
