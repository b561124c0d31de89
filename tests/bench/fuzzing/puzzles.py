"""How many runs it takes to meet a narrow condition."""

import math
from collections.abc import Sequence
from statistics import median_high

from report import Settings, print_table, print_text

from .runs import Fuzzer, fuzz, provider, two_at_a_time, typed, verdict

DEFAULT_SEEDS = 5
MAX_RUNS = 500_000

# The puzzles that the mutator was tuned on, with the runs that it aims for.
AIMS = {
    "Magic64": 20,
    "Word": 100,
    "Ranged": 20,
    "Nested": 100,
    "Switch": 100,
    "Affine": 20_000,
    "Ops6": 2_000,
    "Keyed": 5_000,
    "Ascending": 5_000,
    "Window": 200_000,
}
MORE = (
    "Narrow",
    "Converted",
    "Request",
    "CaseBlind",
    "Twins",
    "Lookup",
    "Variant",
    "Deep",
    "Framed",
    "Sum",
)
PUZZLES = (*AIMS, *MORE)


def typed_puzzle(settings: Settings, name: str) -> Fuzzer:
    return typed(settings, "bench_puzzles" if name in AIMS else "bench_more_puzzles", name)


def solve(fuzzer: Fuzzer, seeds: Sequence[int], max_runs: int, *flags: str) -> list[float]:
    """The runs until the failure for each seed, or infinity."""

    def search(seed: int) -> float:
        fuzzed = fuzz(fuzzer, seed, f"-runs={max_runs}", *flags, may_fail=True)
        return fuzzed.runs if fuzzed.has_failed else math.inf

    return two_at_a_time(search, seeds)


def _cell(runs: Sequence[float]) -> str:
    middle, solved = median_high(runs), sum(map(math.isfinite, runs))
    text = f"{middle:,.0f}" if math.isfinite(middle) else "-"
    return text if solved in (0, len(runs)) else f"{text} ({solved} of {len(runs)})"


def puzzles(settings: Settings) -> None:
    """Runs to solve a puzzle."""
    seeds = settings.seeds(DEFAULT_SEEDS)
    rows, solved = [], []
    for name in PUZZLES:
        fuzzers = (
            typed_puzzle(settings, name),
            provider(settings, "provider_puzzles", name),
            typed(settings, "bytes_puzzles", name),
        )
        results = [solve(fuzzer, seeds, MAX_RUNS) for fuzzer in fuzzers]
        solved.append([math.isfinite(median_high(runs)) for runs in results])
        aim = ""
        if name in AIMS:
            is_met = math.isfinite(max(results[0])) and median_high(results[0]) <= AIMS[name]
            aim = f"{AIMS[name]:,}: {verdict(is_met)}"
        rows.append([name, *map(_cell, results), aim])
    with_mutator, with_provider, without_mutator = map(sum, zip(*solved))
    rows.append(["Solved", str(with_mutator), str(with_provider), str(without_mutator), ""])
    print_text(
        f"Runs until the failure under ASan: the median of {len(seeds)} seeds, or a dash if that "
        f"is over {MAX_RUNS:,}. Brackets count the seeds that succeeded, where only some did. An "
        "aim is met only if all did. The last ten were written without sight of the mutator."
    )
    print_table(["Puzzle", "Confute", "FuzzedDataProvider", "Confute, mutator off", "Aim"], rows)
    print_text(
        "With the mutator off, the aim is to solve no fewer than "
        f"FuzzedDataProvider: {verdict(without_mutator >= with_provider)}."
    )
