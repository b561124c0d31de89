"""How much of a real library is covered in equal time."""

import math
import os
from bisect import bisect_right
from collections.abc import Sequence
from statistics import median, median_high, median_low

from report import BenchError, Settings, print_table, print_text

from .edges import LIBRARIES, Covered, Library, cover, library_edges
from .plot import Band, Panel, draw
from .runs import two_at_a_time, verdict

DEFAULT_SEEDS = 5
DEFAULT_SECONDS = 20
AIM = 0.2
PLOT_POINTS = 100


def _run_seconds() -> int:
    text = os.environ.get("COVERAGE_SECONDS", str(DEFAULT_SECONDS))
    if not text.isdecimal() or int(text) < 1:
        raise BenchError(f"COVERAGE_SECONDS must be a whole number from 1, not '{text}'")
    return int(text)


def _race(settings: Settings, library: Library, seconds: int) -> tuple[int, list[list[Covered]]]:
    """The library's edges in all, then Confute's runs and FuzzedDataProvider's."""
    fuzzers = [library.fuzzer(settings, kind) for kind in ("typed", "provider")]
    totals = {len(library_edges(library, fuzzer)) for fuzzer in fuzzers}
    if len(totals) != 1 or 0 in totals:
        raise BenchError(f"the harnesses must have the same edges of {library.title}, not {totals}")
    limit = f"-max_total_time={seconds}"
    # Side by side, so that both meet the same load.
    pairs = [
        two_at_a_time(lambda fuzzer: cover(library, fuzzer, seed, limit), fuzzers)
        for seed in settings.seeds(DEFAULT_SEEDS)
    ]
    return totals.pop(), [list(runs) for runs in zip(*pairs)]


def _edges_at(runs: Sequence[Covered], time: float) -> list[int]:
    return [bisect_right(run.times, time) for run in runs]


def _band(name: str, runs: Sequence[Covered], seconds: int) -> Band:
    times = [seconds * (i + 1) / PLOT_POINTS for i in range(PLOT_POINTS)]
    counts = [sorted(_edges_at(runs, time)) for time in times]
    lows, highs = [row[0] for row in counts], [row[-1] for row in counts]
    return Band(name, times, lows, [median_low(row) for row in counts], highs)


def _spread(counts: Sequence[int]) -> str:
    return f"{median_low(counts):,} ({min(counts):,} to {max(counts):,})"


def coverage(settings: Settings) -> None:
    """Edges of real libraries in equal time."""
    seconds = _run_seconds()
    rows, efforts, panels = [], [], []
    for library in LIBRARIES:
        total, (ours, theirs) = _race(settings, library, seconds)
        # libFuzzer overruns its limit by up to a second, which does not count.
        our_edges, their_edges = _edges_at(ours, seconds), _edges_at(theirs, seconds)
        goal = median_low(their_edges)
        share = median_high(
            run.times[goal - 1] / seconds if edges >= goal else math.inf
            for run, edges in zip(ours, our_edges)
        )
        cells = (f"{share:.0%}" if math.isfinite(share) else "never", verdict(share <= AIM))
        rows.append([library.title, f"{total:,}", _spread(our_edges), _spread(their_edges), *cells])
        sides = {"Confute": ours, "FuzzedDataProvider": theirs}
        for name, runs in sides.items():
            count = median(run.fuzzed.runs for run in runs)
            cpu = median(run.fuzzed.cpu for run in runs)
            efforts.append([library.title, name, f"{count:,.0f}", f"{cpu:.1f}"])
        panels.append(Panel(library.title, [_band(*side, seconds) for side in sides.items()]))

    seeds = len(settings.seeds(DEFAULT_SEEDS))
    print_text(
        f"The library's own edges after {seconds} s with no sanitizer: the median of {seeds} "
        "seeds, and their range. Time to match is when Confute reaches FuzzedDataProvider's final "
        "median, as a share of the run."
    )
    header = ["Library", "Edges", "Confute", "FuzzedDataProvider", "Time to match"]
    print_table([*header, f"Aim: {AIM:.0%}"], rows)
    print_text("The two run side by side. If their CPU times differ, the machine was too busy.")
    print_table(["Library", "Harness", "Runs", "CPU (s)"], efforts)
    plot = settings.build / "coverage.svg"
    caption = f"Library edges covered: the median and range of {seeds} seeds"
    plot.write_text(draw(caption, "seconds", panels))
    print_text(f"The plot is in {os.path.relpath(plot)}.")
