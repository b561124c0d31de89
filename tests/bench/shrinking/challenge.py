"""The shrinking challenge, under Confute and under other tools."""

import json
import re
import struct
from collections.abc import Sequence
from statistics import fmean, geometric_mean

from report import BenchError, Settings, print_table, print_text, run

from .runs import (
    CALL_COLUMNS,
    Problem,
    Shrunk,
    call_cells,
    find_crash,
    mean,
    minimize_crash,
    problems,
    program,
    scratch_folder,
    share,
    shrink,
    verdict,
)

# Hypothesis 6.170 over 20 runs: the percentage at the minimum, and mean calls while shrinking.
HYPOTHESIS = {
    "Reverse": (100, 8),
    "Distinct": (100, 34),
    "LargeUnion": (100, 151),
    "NestedLists": (100, 89),
    "LengthList": (100, 81),
    "Bound5": (85, 336),
    "Calculator": (100, 45),
    "Coupling": (35, 32),
    "Deletion": (100, 6),
    "DiffZero": (100, 24),
    "DiffSmall": (100, 39),
    "DiffOne": (100, 38),
    "BinHeap": (55, 54),
}

# The challenge accepts these too, from a tool that orders integers differently.
OTHER_MINIMA = {"Distinct": "{0, 1, 2}"}

DEFAULT_SEEDS = 100
FUZZING_SEEDS = 5
RUNS_TO_FIND = 2_000_000
RUNS_TO_MINIMIZE = 20_000

CALL_COUNTS = struct.Struct("=QQ")  # As in provider_challenge.cc.
RIVAL_COLUMNS = ("Found", "At minimum", "As short", "Last gain", "End")


def count_parts(values: str) -> int:
    return len(re.findall(r"\d+|[{(]", values))


def rival_cells(problem: Problem, results: Sequence[Shrunk], seeds: range) -> list[str]:
    minima = (problem.minimum, OTHER_MINIMA.get(problem.name))
    return [
        f"{len(results)} of {len(seeds)}",
        share(result.values in minima for result in results),
        share(count_parts(result.values) <= count_parts(problem.minimum) for result in results),
        mean(result.last_gain for result in results),
        mean(result.total for result in results),
    ]


def report_confute(
    settings: Settings, challenge: Sequence[Problem], seeds: range, start: str
) -> float:
    """Returns the geometric mean of calls at the first fixed point, over Hypothesis's."""
    rows, ratios = [], []
    for problem in challenge:
        results = shrink(settings, problem, seeds, start)
        percentage, calls = HYPOTHESIS[problem.name]
        ratios.append(fmean(result.fixed_point for result in results) / calls)
        length = mean(result.start_length for result in results)
        quoted = [f"{percentage}% / {calls}"] if start == "random" else []
        rows.append([problem.name, length, *call_cells(results, problem.minimum), *quoted])
    print_text(f"### Confute, from {start} failures")
    text = f"{len(seeds)} seeds. Mean calls of the test, up to three points."
    header = ["Problem", "Choices at start", *CALL_COLUMNS]
    if start == "random":
        text += " Hypothesis's share and calls are quoted from 20 earlier runs, not measured here."
        header.append("Hypothesis 6.170 (quoted)")
    print_text(text)
    print_table(header, rows)
    return geometric_mean(ratios)


def report_rapidcheck(settings: Settings, challenge: Sequence[Problem], seeds: range) -> None:
    print_text("### RapidCheck")
    try:
        rapidcheck = program(settings, "rapidcheck_challenge")
    except BenchError:
        print_text("Not measured: RapidCheck is not installed.")
        return
    rows = []
    for problem in challenge:
        lines = run(rapidcheck, problem.name, len(seeds)).rows()
        results = [Shrunk(text, last_gain=int(gain), total=int(end)) for text, gain, end in lines]
        rows.append([problem.name, *rival_cells(problem, results, seeds)])
    print_text(
        "Calls are counted from the first failure. Shares are of the seeds that found one. "
        '"As short" results have no more numbers, lists and nodes than the minimum.'
    )
    print_table(["Problem", *RIVAL_COLUMNS], rows)


def minimize_with_libfuzzer(settings: Settings, problem: Problem, seed: int) -> Shrunk | None:
    harness = program(settings, "provider_challenge")
    # Only calls are counted here, and symbols would take most of the time.
    env = {"PROBLEM": problem.name, "UBSAN_OPTIONS": "symbolize=0"}
    with scratch_folder() as folder:
        flags = (f"-runs={RUNS_TO_FIND}", "-use_value_profile=1")
        crash = find_crash(harness, seed, folder, *flags, env=env)
        if crash is None:
            return None
        counts = folder / "calls"
        counts.write_bytes(CALL_COUNTS.pack(0, 0))
        counted = {**env, "CALLS_FILE": str(counts)}
        _, result = minimize_crash(harness, seed, crash, RUNS_TO_MINIMIZE, counted)
        last_gain, total = CALL_COUNTS.unpack(counts.read_bytes())
        output = run(harness, result, cwd=folder, env=env, statuses=None).stderr
    values = re.search(r"^values: (.*)$", output, re.MULTILINE)
    if values is None:
        raise BenchError(f"the minimized input of {problem.name} does not fail:\n{output}")
    return Shrunk(values[1], last_gain=last_gain, total=total)


def report_libfuzzer(settings: Settings, challenge: Sequence[Problem], seeds: range) -> None:
    rows = []
    for problem in challenge:
        results = [minimize_with_libfuzzer(settings, problem, seed) for seed in seeds]
        rows.append([problem.name, *rival_cells(problem, list(filter(None, results)), seeds)])
    print_text("### libFuzzer, on FuzzedDataProvider harnesses")
    print_text(
        f"`-minimize_crash=1 -runs={RUNS_TO_MINIMIZE}`, on crash files found within "
        f"{RUNS_TO_FIND:,} runs with `-use_value_profile=1`. It seeks fewer bytes, and not "
        "simpler values."
    )
    print_table(["Problem", *RIVAL_COLUMNS], rows)


def hunt(settings: Settings, problem: Problem, seed: int) -> Shrunk | None:
    fuzzer = program(settings, "challenge_fuzzer")
    with scratch_folder() as folder:
        report = folder / "report.json"
        flags = (f"--property={problem.name}", f"--json={report}", f"-runs={RUNS_TO_FIND}")
        if run(fuzzer, "--hunt", f"-seed={seed}", *flags, cwd=folder, statuses=(0, 1)).status == 0:
            return None
        failure = json.loads(report.read_text())["failures"][0]
    values = "; ".join(value["text"] for value in failure["values"])
    return Shrunk(values, last_gain=failure["shrink_calls"], total=failure["total_calls"])


def report_hunts(settings: Settings, challenge: Sequence[Problem], seeds: range) -> None:
    rows = []
    for problem in challenge:
        results = list(filter(None, (hunt(settings, problem, seed) for seed in seeds)))
        # The JSON report does not give the first fixed point.
        at_minimum, _, *calls = call_cells(results, problem.minimum)
        rows.append([problem.name, f"{len(results)} of {len(seeds)}", at_minimum, *calls])
    print_text("### Confute, from the fuzzer's crash files")
    print_text(f"`--hunt -runs={RUNS_TO_FIND}`, as its JSON report has it.")
    print_table(["Problem", "Found", "At minimum", "Last gain", "End"], rows)


def challenge(settings: Settings) -> None:
    """The shrinking challenge."""
    listed = problems(settings, "challenge")
    seeds = settings.seeds(DEFAULT_SEEDS)
    from_random = report_confute(settings, listed, seeds, "random")
    from_large = report_confute(settings, listed, seeds, "large")
    report_hunts(settings, listed, seeds[:FUZZING_SEEDS])
    report_rapidcheck(settings, listed, seeds)
    report_libfuzzer(settings, listed, seeds[:FUZZING_SEEDS])
    print_text(
        "Confute's calls at the first fixed point over Hypothesis's quoted calls, as a geometric "
        f"mean: **{from_random:.2f}** from random failures (aim: at most 1, "
        f"{verdict(from_random <= 1)}). From large failures it is {from_large:.2f}, though "
        "Hypothesis's figures are for random ones."
    )
