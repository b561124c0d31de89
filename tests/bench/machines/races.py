"""The races of the examples: how fast schedules run, and how many it takes to find each."""

import re
from pathlib import Path
from statistics import median

from report import Settings, Timed, print_table, run
from shrinking.runs import scratch_folder

# Each example, its failing property and its corrected one.
EXAMPLES = [
    ("ticket_machine", "Parallel", "ParallelLocked"),
    ("lock_free_stack", "Pops", "PopsCorrected"),
    ("bank", "Transfers", "TransfersCorrected"),
]
MAX_RUNS = 300_000
SCHEDULES = 1_000_000


def fuzz(fuzzer: Path, name: str, seed: int, runs: int) -> Timed:
    with scratch_folder() as folder:
        flags = (f"-seed={seed}", f"-runs={runs}", "-print_final_stats=1", "-timeout=2")
        return run(fuzzer, f"--property={name}", *flags, cwd=folder, statuses=None)


def runs_made(timed: Timed) -> int:
    return int(re.findall(r"stat::number_of_executed_units: (\d+)", timed.stderr)[0])


def search_cells(fuzzer: Path, name: str, seeds: range) -> list[str]:
    searches = [fuzz(fuzzer, name, seed, MAX_RUNS) for seed in seeds]
    runs = median(runs_made(timed) if timed.status != 0 else MAX_RUNS + 1 for timed in searches)
    found = sum(timed.status != 0 for timed in searches)
    return [f"{found} of {len(seeds)}", f"{runs:,.0f}" if runs <= MAX_RUNS else f"over {MAX_RUNS:,}"]


def races(settings: Settings) -> None:
    """Races: median runs until the first failure, scheduled and on free threads."""
    seeds = settings.seeds(10)
    rows = [
        [example]
        + search_cells(settings.program(f"fuzz_targets/{example}"), name, seeds)
        + search_cells(settings.program(f"tests/bench/machines/free_{example}"), "Freely", seeds)
        for example, name, _ in EXAMPLES
    ]
    print_table(["Example", "Scheduled: found", "Runs", "Free: found", "Runs"], rows)


def philosophers(settings: Settings) -> None:
    """Six dining philosophers: median runs until their deadlock."""
    cells = search_cells(settings.program("tests/bench/machines/philosophers"), "Dinner", settings.seeds(10))
    print_table(["Found", "Runs"], [cells])


def schedules(settings: Settings) -> None:
    """Schedules a second, and false alarms, over a million runs of each corrected example."""
    rows = []
    for example, _, name in EXAMPLES:
        timed = fuzz(settings.program(f"fuzz_targets/{example}"), name, 1, SCHEDULES)
        runs = runs_made(timed)
        rows.append([example, f"{runs:,}", f"{runs / timed.wall:,.0f}", int(timed.status != 0)])
    print_table(["Example", "Runs", "A second", "Alarms"], rows)
