"""What a run costs when the property does nothing."""

import random

from report import Settings, print_table, print_text

from .runs import Fuzzer, fuzz, provider, typed, verdict

DEFAULT_ROUNDS = 3
AIM = 1.0

# The workload, what it draws, the bytes that FuzzedDataProvider takes for it, and the runs to time.
WORKLOADS = (
    ("TwoInts", "two ints", 8, 800_000),
    ("Ops", "32 ops", 128, 300_000),
    ("String", "64 characters", 64, 800_000),
    ("Records", "8 mixed structs", 168, 300_000),
)
# The build, its programs' suffix, and by how much to cut the runs.
BUILDS = (("none", "", 1), ("ASan", "_asan", 3))


def _rate(fuzzer: Fuzzer, seed: int, runs: int, full_size: int | None = None) -> float:
    flags: list[str] = []
    start = None
    if full_size is not None:
        # With nothing new to cover, libFuzzer would keep only the shortest input.
        flags = ["-len_control=0", f"-max_len={full_size}", "-keep_seed=1", "-reduce_inputs=0"]
        start = random.Random(seed).randbytes(full_size)
    idle, busy = (fuzz(fuzzer, seed, f"-runs={count}", *flags, start=start) for count in (0, runs))
    return (busy.runs - idle.runs) / (busy.cpu - idle.cpu)


def speed(settings: Settings) -> None:
    """Runs a second with an empty body."""
    rounds = settings.seeds(DEFAULT_ROUNDS)
    rows = []
    for build, suffix, divisor in BUILDS:
        for name, values, size, runs in WORKLOADS:
            ours = typed(settings, f"speed{suffix}", name)
            theirs = provider(settings, f"provider_speed{suffix}", name)
            runs //= divisor
            # In turn, so that a busy spell of the machine slows all three.
            turns = ((ours, None), (theirs, size), (theirs, None))
            rates = [[_rate(who, seed, runs, start) for who, start in turns] for seed in rounds]
            confute, full, empty = (max(column) for column in zip(*rates))
            figures = (f"{round(rate, -3):,.0f}" for rate in (confute, full, empty))
            ratio = confute / full
            rows.append([values, build, *figures, f"{ratio:.2f}", verdict(ratio >= AIM)])
    print_text(
        f"Runs in a second of CPU time, without start-up: the best of {len(rounds)} rounds. "
        "FuzzedDataProvider starts from an input of full length, so that its values are of like "
        "size, and the ratio is to that. With default flags its inputs stay nearly empty."
    )
    header = ["Values", "Sanitizer", "Confute", "FuzzedDataProvider", "With default flags", "Ratio"]
    print_table([*header, f"Aim: {AIM}"], rows)
