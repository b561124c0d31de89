"""The example exchange_feed: what stages gain over a flat list, and what a suite costs."""

import json
import re
from pathlib import Path
from statistics import median

from report import BenchError, Settings, print_table, print_text, run
from shrinking.runs import scratch_folder

STRATEGY = Path(__file__).resolve().parents[3] / "fuzz_targets/exchange_suite/strategy.yaml"
MAX_CASES = 200_000


def random_cases(program: Path, name: str, defect: int, seed: int) -> float:
    with scratch_folder() as folder:
        flags = (f"--property={name}", f"--check={MAX_CASES}", f"-seed={seed}", "--shrink_time=1")
        timed = run(program, *flags, cwd=folder, env={"DEFECT": str(defect)}, statuses=(0, 1))
    if timed.status == 0:
        return float("inf")
    found = re.search(r"passed ([\d,]+) random case", timed.stdout + timed.stderr)
    if not found:
        raise BenchError(f"no count of cases in:\n{timed.stdout}{timed.stderr}")
    return int(found[1].replace(",", "")) + 1


def hunt(program: Path, defect: int, seed: int) -> tuple[float, int]:
    """Seconds to the report, and the events of its shortest case."""
    with scratch_folder() as folder:
        flags = (f"--property=Defect{defect}", "--hunt", f"-seed={seed}", "-max_total_time=60")
        timed = run(program, *flags, "--json=report.json", cwd=folder, statuses=(1,))
        failures = json.loads((folder / "report.json").read_text())["failures"]
    traces = ([line for line in failure["trace"] if "{" in line["text"]] for failure in failures)
    return timed.wall, min(map(len, traces))


def defects(settings: Settings) -> None:
    """Stages and a flat list: median random cases to find each defect."""
    staged = settings.program("fuzz_targets/exchange_feed")
    flat = settings.program("tests/bench/stages/flat_feed")
    seeds = settings.seeds(5)
    rows = []
    for defect in range(1, 8):
        row = [f"Defect{defect}"]
        for program, name in ((staged, row[0]), (flat, "Filtered"), (flat, "Skipping")):
            cases = median(random_cases(program, name, defect, seed) for seed in seeds)
            row.append(f"{cases:,.0f}" if cases <= MAX_CASES else f"over {MAX_CASES:,}")
        times, events = zip(*(hunt(staged, defect, seed) for seed in seeds))
        rows.append([*row, f"{max(times):.1f}", f"{min(events)} to {max(events)}"])
    header = ["Property", "Stages", "Flat, filtered", "Flat, skipping", "--hunt, most s", "Events"]
    print_table(header, rows)
    timed = run(staged, "--property=Correct", "-runs=1000000", "-seed=1")
    print_text(f"Correct held for 1,000,000 runs, in {timed.wall:.0f} s.")


def suites(settings: Settings) -> None:
    """Writing a suite of short tests as JSON."""
    writer = settings.program("fuzz_targets/exchange_suite")
    rows = []
    for tests in (10_000, 100_000):
        with scratch_folder() as folder:
            flags = (f"--strategy={STRATEGY}", "--pipeline=short", f"--max_tests={tests}")
            timed = run("time", "-f", "%M", writer, "--out=suite", *flags, cwd=folder)
            written = len(json.loads((folder / "suite/tests.json").read_text())["tests"])
        rows.append([f"{written:,}", f"{timed.wall:.1f}", f"{int(timed.stderr) / 1024:.1f}"])
    print_table(["Tests", "Seconds", "Peak MiB"], rows)
