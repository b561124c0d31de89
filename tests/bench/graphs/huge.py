"""Huge graphs, against the generator that a contestant would write."""

from dataclasses import replace
from statistics import median

from report import Settings, print_table, print_text, run

DEFAULT_SEEDS = 5
SIZES = (100_000, 1_000_000)
KINDS = {
    "hand": "By hand: mt19937 and printf",
    "multigraph": "Directed multigraph",
    "simple": "Simple",
    "connected": "Simple, connected",
    "dag": "Connected DAG",
    "tree": "Uniform tree",
}


def graphs(settings: Settings) -> None:
    """Generating and printing huge graphs."""
    program = settings.program("tests/bench/graphs/print_graph")
    seeds = settings.seeds(DEFAULT_SEEDS)
    table = []
    for size in SIZES:
        # The kinds take turns, so that a slow spell of the machine falls on all of them.
        rounds = [
            {kind: replace(run(program, kind, size, seed), stdout="") for kind in KINDS} for seed in seeds
        ]
        by_hand = median(runs["hand"].cpu for runs in rounds)
        for kind, label in KINDS.items():
            drawing = [float(runs[kind].stderr.split()[0]) for runs in rounds]
            peaks = [int(runs[kind].stderr.split()[1]) for runs in rounds]
            total = median(runs[kind].cpu for runs in rounds)
            table.append(
                [
                    label,
                    f"{size:,}",
                    "" if kind == "hand" else f"{1000 * median(drawing):.0f}",
                    f"{1000 * total:.0f}",
                    f"{total / by_hand:.2f}",
                    f"{max(peaks) / 1024:.0f}",
                ]
            )
    print_text(
        f"Medians of {len(seeds)} runs, each printing a weighted graph to a file. The one by hand is "
        "a directed multigraph, neither stored nor shuffled (aim: at most twice its time)."
    )
    print_table(["Graph", "n and m", "Drawing (ms)", "CPU in all (ms)", "Ratio", "Peak (MiB)"], table)
