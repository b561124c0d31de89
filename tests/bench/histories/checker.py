"""The linearizability checker, on recorded histories with known verdicts."""

from statistics import median

from report import BenchError, Settings, print_table, print_text, run

DEFAULT_ROUNDS = 5
AIM_SECONDS = 2
GROUPS = {"Register": "register/", "Key-value": "kv/", "All": ""}


def histories(settings: Settings) -> None:
    """Checking recorded histories."""
    program = settings.program("tests/bench/histories/check_histories")
    table = []
    for label, prefix in GROUPS.items():
        rounds = [run(program, prefix) for _ in settings.seeds(DEFAULT_ROUNDS)]
        *files, [peak_kib] = rounds[0].rows()
        if not files:
            print_text("Skipped: $CONFUTE_HISTORIES names no folder of histories.")
            return
        names, calls, steps, seconds, is_right = zip(*files, strict=True)
        if wrong := [name for name, right in zip(names, is_right) if right != "1"]:
            raise BenchError(f"wrong verdicts on {' '.join(wrong)}")
        table.append(
            [
                label,
                len(files),
                f"{sum(map(int, calls)):,}",
                f"{sum(map(int, steps)):,}",
                f"{median(timed.wall for timed in rounds):.2f}",
                f"{max(map(float, seconds)):.3f}",
                f"{int(peak_kib) / 1024:.0f}",
            ]
        )
    print_text(
        f"Every verdict is the known one. A row's time is the median of {len(rounds)} runs of one "
        f"process, which also parses the files (aim: {AIM_SECONDS} s for all)."
    )
    print_table(
        ["Histories", "Files", "Calls", "Steps", "Wall (s)", "Slowest (s)", "Peak (MiB)"], table
    )
