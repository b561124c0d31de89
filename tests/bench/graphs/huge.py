"""Huge graphs, against the generator that a contestant would write."""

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
        by_hand = 0.0
        for kind, label in KINDS.items():
            drawing, peaks, totals = [], [], []
            for seed in seeds:
                timed = run(program, kind, size, seed)
                seconds, peak_kib = timed.stderr.split()
                drawing.append(float(seconds))
                peaks.append(int(peak_kib))
                totals.append(timed.cpu)
            total = median(totals)
            by_hand = by_hand or total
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
