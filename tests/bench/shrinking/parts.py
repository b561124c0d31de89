"""What each half of the shrinker is worth."""

from report import Settings, print_table, print_text

from .runs import call_cells, problems, shrink

DEFAULT_SEEDS = 20
PARTS = {"passes": "Passes alone", "redraws": "Random alone", "both": "Both"}


def parts(settings: Settings) -> None:
    """Passes alone, random redraws alone, and both."""
    seeds = settings.seeds(DEFAULT_SEEDS)
    rows = []
    for problem in problems(settings, "challenge") + problems(settings, "scattered"):
        row = [problem.name]
        for part in PARTS:
            results = shrink(settings, problem, seeds, "random", part)
            at_minimum, _, last_gain, total = call_cells(results, problem.minimum)
            row.append(f"{at_minimum} / {last_gain} / {total}")
        rows.append(row)
    print_text(
        f"{len(seeds)} seeds, from random failures. Each cell is the share at the minimum / mean "
        "calls at the last gain / at the end. The last three problems are scattered: "
        "`x % 97 == 41` for x in 0..10^6, `a * b % 101 == 37` for a and b in 0..1000, and the "
        "latter behind a 64-bit magic value."
    )
    print_table(["Problem", *PARTS.values()], rows)
