"""The stress tester against the shell loop that it replaces."""

import tempfile
from pathlib import Path
from statistics import median

from report import Settings, print_table, print_text, run

DEFAULT_ROUNDS = 5
TESTS = 1000
LOOP = """
for ((i = 1; i <= $1; ++i)); do
  "$2" $i >input.txt && "$3" <input.txt >user.txt && "$3" <input.txt >correct.txt &&
    diff -w user.txt correct.txt || exit 1
done
"""


def rate(settings: Settings) -> None:
    """Stress tests a second."""
    tester, generator, solution = (
        settings.program(f"tests/bench/stress/{name}")
        for name in ("stress_lists", "print_list", "add_list")
    )
    ours: list[object] = [tester, "--test-dir=.", f"--num-tests={TESTS}", "--seed=1"]
    ours += [f"--user-code={solution}", f"--correct-code={solution}"]
    commands: dict[str, list[object]] = {
        "Shell loop": ["bash", "-c", LOOP, "-", TESTS, generator, solution],
        "Confute": ours,
        "Confute, --jobs 2": [*ours, "--jobs=2"],
    }
    with tempfile.TemporaryDirectory(prefix="confute-") as folder:
        # In turns, so that a change in the machine's load meets all alike.
        rounds = [
            [run(*command, cwd=Path(folder)) for command in commands.values()]
            for _ in settings.seeds(DEFAULT_ROUNDS)
        ]
    print_text(
        f"Lists of up to 20 numbers; the median of {len(rounds)} runs of {TESTS:,} tests "
        "(aim: at least the shell's rate)."
    )
    print_table(
        ["Loop", "Tests a second", "CPU per test (ms)"],
        [
            [
                name,
                f"{TESTS / median(timed.wall for timed in runs):,.0f}",
                f"{1000 * median(timed.cpu for timed in runs) / TESTS:.2f}",
            ]
            for name, runs in zip(commands, zip(*rounds))
        ],
    )
