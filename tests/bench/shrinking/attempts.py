"""What one attempt costs under ASan."""

from dataclasses import dataclass
from statistics import median

from report import Settings, print_table, print_text, run

from .runs import program, verdict

DEFAULT_ROUNDS = 5
AIM = 1.5


@dataclass(frozen=True)
class Attempt:
    label: str
    program: str
    kind: str
    count: int


BARE = Attempt("Bare fork, heap overflow and wait", "attempt_cost_bare", "fork", 500)
CRASH = Attempt("Crashing attempt", "attempt_cost", "crash", 500)
ATTEMPTS = (
    BARE,
    CRASH,
    Attempt("Passing attempt, sent singly as by a pass", "attempt_cost", "pass", 20_000),
    Attempt("Passing attempt, within a random search", "attempt_cost", "search", 200_000),
)


def measure(settings: Settings, attempt: Attempt) -> tuple[float, float]:
    """Microseconds of wall time and of CPU time, for one attempt."""
    path = program(settings, attempt.program)
    # The program times its own loop, but cannot see the CPU time of workers that it did not start.
    # A run with no attempts gives the cost of starting up and of looking up symbols once.
    idle = run(path, attempt.kind, 0)
    busy = run(path, attempt.kind, attempt.count)
    return 1e6 * float(busy.stdout) / attempt.count, 1e6 * (busy.cpu - idle.cpu) / attempt.count


def attempts(settings: Settings) -> None:
    """The cost of an attempt under ASan."""
    # Kinds take turns, so that a change in the machine's load falls on all of them.
    rounds = [
        {attempt: measure(settings, attempt) for attempt in ATTEMPTS}
        for _ in settings.seeds(DEFAULT_ROUNDS)
    ]
    wall = {attempt: median(costs[attempt][0] for costs in rounds) for attempt in ATTEMPTS}
    cpu = {attempt: median(costs[attempt][1] for costs in rounds) for attempt in ATTEMPTS}
    print_text(
        f"With `address undefined`; medians of {len(rounds)} rounds. The bare program has the same "
        "code, but leaves from `__asan_on_error` with `_exit`."
    )
    print_table(
        ["Attempt", "In a round", "Wall (µs)", "CPU (µs)"],
        ([a.label, f"{a.count:,}", f"{wall[a]:,.1f}", f"{cpu[a]:,.1f}"] for a in ATTEMPTS),
    )
    by_wall, by_cpu = wall[CRASH] / wall[BARE], cpu[CRASH] / cpu[BARE]
    print_text(
        f"A crashing attempt over a bare one: **{by_wall:.2f}** in wall time and **{by_cpu:.2f}** "
        f"in CPU time (aim: at most {AIM}, {verdict(max(by_wall, by_cpu) <= AIM)})."
    )
