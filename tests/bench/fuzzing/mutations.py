"""What each mutation is worth, found by leaving it out."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean

from report import BenchError, Settings, print_table, print_text

from .edges import LIBRARIES, cover
from .puzzles import PUZZLES, solve, typed_puzzle
from .runs import two_at_a_time

DEFAULT_SEEDS = 4
PUZZLE_RUNS = 20_000
LIBRARY_RUNS = 5_000
TABLE = Path(__file__).resolve().parents[3] / "engine/mutate/mutations.h"


@dataclass(frozen=True)
class Score:
    solved: int
    runs: dict[str, float]  # For each puzzle, the geometric mean over the seeds.
    edges: list[float]  # For each library, the mean.


def _names() -> list[str]:
    """Reads the generic table, so that a new mutation is measured too.

    The features' mutations are left out, since no puzzle or library here can use them.
    """
    listed = re.findall(r'^ +\{"(\w+)",', TABLE.read_text(), re.M)
    if not listed:
        raise BenchError(f"found no mutations in {TABLE}")
    return [*listed, "cross_over", "comparison", "lengthen"]


def _score(settings: Settings, seeds: Sequence[int], *flags: str) -> Score:
    solved, runs, edges = 0, {}, []
    for name in PUZZLES:
        results = solve(typed_puzzle(settings, name), seeds, PUZZLE_RUNS, *flags)
        solved += sum(map(math.isfinite, results))
        runs[name] = geometric_mean(min(result, PUZZLE_RUNS) for result in results)
    for library in LIBRARIES:
        fuzzer = library.fuzzer(settings, "typed")
        covered = two_at_a_time(
            lambda seed: cover(library, fuzzer, seed, f"-runs={LIBRARY_RUNS}", *flags), seeds
        )
        edges.append(fmean(len(run.times) for run in covered))
    return Score(solved, runs, edges)


def _changes(score: Score, base: Score) -> list[str]:
    ratios = {name: score.runs[name] / base.runs[name] for name in PUZZLES}
    worst = max(ratios, key=ratios.__getitem__)
    return [
        f"{score.solved - base.solved:+}",
        f"{geometric_mean(ratios.values()) - 1:+.0%}",
        f"{worst} x{ratios[worst]:.1f}",
        *(f"{edges / all_in - 1:+.1%}" for edges, all_in in zip(score.edges, base.edges)),
    ]


def mutations(settings: Settings) -> None:
    """Each mutation's worth."""
    seeds = settings.seeds(DEFAULT_SEEDS)
    base = _score(settings, seeds)
    other_seeds = [seed + len(seeds) for seed in seeds]
    figures = (f"{geometric_mean(base.runs.values()):,.0f}", "", *(f"{n:,.0f}" for n in base.edges))
    rows = [
        ["nothing", f"{base.solved} of {len(PUZZLES) * len(seeds)}", *figures],
        ["nothing, other seeds", *_changes(_score(settings, other_seeds), base)],
    ]
    for name in _names():
        rows.append([name, *_changes(_score(settings, seeds, f"--confute_without={name}"), base)])
    print_text(
        f"Changes from the first row, over {len(seeds)} seeds; the second row shows what chance "
        "alone does. Runs are the geometric mean over all puzzles, where a miss counts as the "
        f"limit of {PUZZLE_RUNS:,}. Libraries give their edges after {LIBRARY_RUNS:,} runs. "
        "Without a mutation of worth, runs rise or edges fall."
    )
    titles = (library.title for library in LIBRARIES)
    print_table(["Left out", "Puzzles solved", "Runs", "Most slowed", *titles], rows)
