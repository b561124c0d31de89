"""How the number of calls grows with the size of the input."""

from report import Settings, print_table, print_text, run

from .runs import CALL_COLUMNS, call_cells, program, read_shrunk

DEFAULT_SEEDS = 10

# The property, what it counts, its minimum and the sizes.
SERIES = (
    ("ThreeBytes", "bytes", "{201, 202, 203}", (1 << 4, 1 << 8, 1 << 12, 1 << 16, 1 << 20)),
    ("TwoElements", "elements", "{-2, -2}", (10, 100, 1000, 10_000, 100_000)),
)


def sizes(settings: Settings) -> None:
    """Calls against the size of the input."""
    seeds = len(settings.seeds(DEFAULT_SEEDS))
    rows = []
    for name, unit, minimum, series in SERIES:
        for size in series:
            timed = run(program(settings, "shrink_sizes"), name, size, seeds)
            times = (f"{timed.wall / seeds:.2f}", f"{timed.cpu / seeds:.2f}")
            rows.append([f"{size:,} {unit}", *call_cells(read_shrunk(timed), minimum), *times])
    print_text(
        f"Means of {seeds} seeds. The failure needs 3 of the bytes, or 2 of the list's elements, "
        "at random places. Sizes grow by a fixed factor, so calls that grow with the logarithm "
        "rise by equal steps."
    )
    print_table(["Input", *CALL_COLUMNS, "Wall (s)", "CPU (s)"], rows)
