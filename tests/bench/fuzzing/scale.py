"""Memory over a long run, time against the size of a case, and the time to build."""

import random
import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from report import BenchError, Settings, print_table, print_text, run

from .runs import Fuzzer, fuzz, program, scratch_folder, two_at_a_time, typed, verdict

RUN_COUNTS = (10**5, 10**6, 10**7)
MAX_EXCESS_MIB = 64
# Flat means that the last tenfold of runs adds no more than this to the excess.
MAX_GROWTH_MIB = 4

SIZES_KIB = (1, 4, 16, 64, 256, 1024)
# Linear means that a byte of the largest input costs at most this many of the cheapest.
MAX_COST_RATIO = 2

# What grows, its property, its usual size, and an input of some size. An element of a list is two
# choices.
DIMENSIONS: tuple[tuple[str, str, int, Callable[[int], bytes]], ...] = (
    ("bytes of input", "Input", 4096, lambda size: random.Random(1).randbytes(size)),
    ("choices", "Choices", 4096, lambda size: b"\x01" * size),
    ("nested draws", "Depth", 100, lambda size: b"\x01" * size),
    ("printed bytes", "Printed", 2000, lambda size: size.to_bytes(4, "little")),
)
COMMAND_SECONDS = 60

BUILD_ROUNDS = 3
MAX_BUILD_SECONDS = 3


def _memory(settings: Settings) -> None:
    fuzzers = (typed(settings, "scale", "Pairs"), Fuzzer(program(settings, "provider_scale")))
    rows, excesses = [], []
    for runs in RUN_COUNTS:
        ours, theirs = two_at_a_time(lambda one: fuzz(one, 1, f"-runs={runs}").peak_mib, fuzzers)
        excesses.append(ours - theirs)
        rows.append([f"{runs:,}", ours, theirs, ours - theirs])
    print_text(
        "Peak resident memory in MiB, with no sanitizer, for a list of ops with 256 edges. "
        f"The aim is an excess of at most {MAX_EXCESS_MIB} "
        f"({verdict(max(excesses) <= MAX_EXCESS_MIB)}) that the last step raises by at most "
        f"{MAX_GROWTH_MIB} ({verdict(excesses[-1] - excesses[-2] <= MAX_GROWTH_MIB)})."
    )
    print_table(["Runs", "Confute", "FuzzedDataProvider", "Excess"], rows)


def _seconds_a_run(fuzzer: Fuzzer, size: int) -> float:
    fuzzer = replace(fuzzer, variables=(("INPUT_BYTES", str(size)),))
    flags = (f"-max_len={2 * size}", "-keep_seed=1", "-reduce_inputs=0")
    start = random.Random(size).randbytes(size)
    idle = fuzz(fuzzer, 1, "-runs=0", *flags, start=start)
    busy = fuzz(fuzzer, 1, "-max_total_time=1", *flags, start=start)
    return (busy.cpu - idle.cpu) / max(busy.runs - idle.runs, 1)


def _input_sizes(settings: Settings) -> None:
    columns, verdicts = [], []
    for name in ("LargeBytes", "LargeList"):
        times = [_seconds_a_run(typed(settings, "scale", name), kib << 10) for kib in SIZES_KIB]
        costs = [time / (kib << 10) for time, kib in zip(times, SIZES_KIB)]
        columns.append([f"{time * 1e6:,.1f}" for time in times])
        columns.append([f"{cost * 1e9:.2f}" for cost in costs])
        verdicts.append(verdict(costs[-1] <= MAX_COST_RATIO * min(costs)))
    print_text(
        "CPU time to mutate and run one input, with no sanitizer. The aim is linear time, so that "
        f"a byte of the largest costs at most {MAX_COST_RATIO} times the cheapest: {verdicts[0]} "
        f"for a byte string, and {verdicts[1]} for a list of 32-bit integers."
    )
    header = ["Input", "Byte string (µs)", "Each byte (ns)", "List (µs)", "Each byte (ns)"]
    print_table(header, zip((f"{kib:,} KiB" for kib in SIZES_KIB), *columns))


def _command_cost(fuzzer: Fuzzer, folder: Path, *flags: str) -> str:
    # A child of this script would inherit its peak.
    measured = ("time", "-f", "%M", "-o", "peak", "timeout", COMMAND_SECONDS)
    timed = run(*measured, fuzzer.program, *fuzzer.flags, "-seed=1", *flags, cwd=folder)
    return f"{timed.cpu * 1000:,.0f} ms, {int((folder / 'peak').read_text()) >> 10} MiB"


def _case_sizes(settings: Settings) -> None:
    commands = (
        ("--show=input",),
        ("--shrink=input",),
        ("--export=input", "--out=text"),
        ("--import=text", "--out=again"),
    )
    rows = []
    for what, name, usual, make_input in DIMENSIONS:
        fuzzer = typed(settings, "scale", name)
        for size in (usual, 10 * usual):
            with scratch_folder() as folder:
                (folder / "input").write_bytes(make_input(size))
                costs = [_command_cost(fuzzer, folder, *flags) for flags in commands]
                text_bytes = (folder / "text" / "input.txt").stat().st_size
            rows.append([f"{size:,} {what}", *costs, f"{text_bytes:,}"])
    print_text(
        "CPU time of each command with its workers, and the peak resident memory of the largest "
        "process, with no sanitizer, for a case of a usual size and of ten times that."
    )
    print_table(["Case", "--show", "--shrink", "--export", "--import", "Bytes as text"], rows)


def _build_commands(settings: Settings, name: str, folder: Path) -> list[list[str]]:
    """The build's own two commands for a program, but without ccache, and writing to `folder`."""
    lines = run("ninja", "-C", settings.build, "-t", "commands", name).stdout.splitlines()
    compiles = [shlex.split(line) for line in lines if f"/{name}.cc.o -c " in line]
    if len(compiles) != 1:
        raise BenchError(f"could not find the command that compiles {name}.cc")
    compile_words = [word for word in compiles[0] if Path(word).name != "ccache"]
    link_words = [word for word in shlex.split(lines[-1]) if word not in (":", "&&")]
    commands = [compile_words, link_words]
    outputs = {b for words in commands for a, b in zip(words, words[1:]) if a in ("-o", "-MF")}
    return [
        [str(folder / Path(word).name) if word in outputs else word for word in words]
        for words in commands
    ]


def _build_times(settings: Settings, name: str) -> list[float]:
    """The seconds to compile and to link, in the quickest round."""
    with scratch_folder() as folder:
        commands = _build_commands(settings, name, folder)
        rounds = [
            [run(*words, cwd=settings.build).cpu for words in commands] for _ in range(BUILD_ROUNDS)
        ]
    return min(rounds, key=sum)


def _build(settings: Settings) -> None:
    ours, theirs = (_build_times(settings, name) for name in ("one_property", "provider_empty"))
    print_text(
        f"CPU seconds to build one file with ASan and -O2, the best of {BUILD_ROUNDS}, with the "
        f"engine already built and no ccache. The aim is {MAX_BUILD_SECONDS} s: "
        f"{verdict(sum(ours) <= MAX_BUILD_SECONDS)}."
    )
    files = {"One property": ours, "An empty FuzzedDataProvider harness": theirs}
    rows = [
        [name, *(f"{figure:.2f}" for figure in (*times, sum(times), sum(times) / sum(theirs)))]
        for name, times in files.items()
    ]
    print_table(["File", "Compile", "Link", "Both", "Ratio"], rows)


def scale(settings: Settings) -> None:
    """Long runs, large inputs and cases, and the time to build."""
    _memory(settings)
    _input_sizes(settings)
    _case_sizes(settings)
    _build(settings)
