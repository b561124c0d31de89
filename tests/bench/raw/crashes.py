"""Shrinks real crashes of the raw-byte harnesses with Confute and with other reducers."""

import json
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from fuzzing.runs import scratch_folder
from report import Settings, print_table, print_text, run
from shrinking.runs import minimize_crash

from .build import afl_tool, build_with_afl_and_asan, build_with_clang
from .libraries import SUBJECTS, Subject, samples_of, unpack_sources

DEFAULT_SEEDS = 3
HUNT_SECONDS = 10
FILES_PER_FINDING = 2
MINIMIZE_RUNS = 5000
QUIET = {"ASAN_OPTIONS": "symbolize=0:detect_leaks=0"}


@dataclass(frozen=True)
class Reduced:
    content: bytes
    calls: int | None = None


def _finding(program: Path, content: bytes) -> str:
    """The sanitizer's kind of error and the offset of its address, or nothing if the input passes."""
    with scratch_folder() as folder:
        (folder / "input").write_bytes(content)
        log = run(program, "input", cwd=folder, env=QUIET, statuses=None).stderr
    return "".join(re.findall(r"^SUMMARY: AddressSanitizer: \S+ \(\S+\)", log, re.M))


def _find_crashes(program: Path, samples: list[bytes], seeds: range, kept: Path) -> list[Path]:
    """The largest files of each finding. They are kept for later runs."""
    for seed in seeds:
        folder = kept / str(seed)
        if not (folder / "done").exists():
            (folder / "corpus").mkdir(parents=True, exist_ok=True)
            for index, sample in enumerate(samples):
                (folder / "corpus" / str(index)).write_bytes(sample)
            flags = (f"-seed={seed}", f"-max_total_time={HUNT_SECONDS}", "-fork=1", "-ignore_crashes=1")
            run(program, *flags, "-timeout=5", "corpus", cwd=folder, env=QUIET, statuses=None)
            (folder / "done").touch()
        # A library that does not crash at once is given up.
        if not any(kept.glob("*/crash-*")):
            break
    files = [file for seed in seeds for file in kept.glob(f"{seed}/crash-*")]
    by_finding: dict[str, list[Path]] = {}
    for file in sorted(files, key=lambda file: (-file.stat().st_size, file.name)):
        by_finding.setdefault(_finding(program, file.read_bytes()), []).append(file)
    by_finding.pop("", None)
    return [file for same in by_finding.values() for file in same[:FILES_PER_FINDING]]


def _with_confute(program: Path, crash: Path) -> tuple[Reduced, int]:
    """Also returns the calls up to the last gain."""
    flags = (f"--shrink={crash}", "--json=report.json", "-seed=1", "-detect_leaks=0")
    run(program, *flags, cwd=crash.parent)
    failure = json.loads((crash.parent / "report.json").read_text())["failures"][0]
    content = (crash.parent / failure["file"]).read_bytes()
    return Reduced(content, failure["total_calls"]), failure["shrink_calls"]


def _with_shrinkray(program: Path, crash: Path, finding: str) -> Reduced:
    test, copy = crash.with_name("test"), shutil.copy(crash, crash.with_name("for-shrinkray"))
    count, words = shlex.quote(f"{test}.calls"), shlex.quote(str(program))
    test.write_text(f'#!/bin/sh\necho >>{count}\n{words} "$1" 2>&1 | grep -qF {shlex.quote(finding)}\n')
    test.chmod(0o755)
    flags = ("--ui=basic", "--parallelism=1", "--formatter=none", "--no-history", "--input-type=arg")
    run("shrinkray", *flags, "--trivial-is-not-error", test, copy, cwd=crash.parent, env=QUIET)
    return Reduced(Path(copy).read_bytes(), Path(f"{test}.calls").stat().st_size)


def _with_afl_tmin(program: Path, crash: Path) -> Reduced:
    result = crash.with_name("from-afl")
    run(afl_tool("afl-tmin"), "-i", crash, "-o", result, "--", program, cwd=crash.parent)
    return Reduced(result.read_bytes())


def _compare(folder: Path, sources: Path, subject: Subject, crash: Path) -> list[Reduced | None]:
    """The results of the other reducers. One that has slipped to another finding is None."""
    plain = folder / "address" / f"{subject.name}_libfuzzer"
    finding = _finding(plain, crash.read_bytes())
    results = [
        _with_afl_tmin(build_with_afl_and_asan(folder, sources, subject.name), crash),
        Reduced(minimize_crash(plain, 1, crash, MINIMIZE_RUNS, QUIET)[1].read_bytes()),
    ]
    if shutil.which("shrinkray"):
        results.append(_with_shrinkray(plain, crash, finding))
    return [result if _finding(plain, result.content) == finding else None for result in results]


def crashes(settings: Settings) -> None:
    """Real crashes of raw-byte harnesses, beside other reducers."""
    folder = settings.build / "raw"
    sources = unpack_sources(folder / "sources")
    programs = build_with_clang(folder, sources, "address")
    rows, smallest, call_ratios = [], 0, []
    for subject in SUBJECTS:
        program = programs / f"{subject.name}_confute"
        samples, kept = samples_of(subject, sources), folder / "crashes" / subject.name
        for found in _find_crashes(program, samples, settings.seeds(DEFAULT_SEEDS), kept):
            with scratch_folder() as scratch:
                crash = Path(shutil.copy(found, scratch))
                ours, last_gain = _with_confute(program, crash)
                others = _compare(folder, sources, subject, crash)
            sizes = [len(other.content) for other in others if other is not None]
            smallest += all(len(ours.content) <= size for size in sizes)
            their_calls = others[2].calls if len(others) > 2 and others[2] is not None else None
            if their_calls and ours.calls:
                call_ratios.append((last_gain / their_calls, ours.calls / their_calls))
            cells = ["slipped" if other is None else len(other.content) for other in others]
            calls = [f"{last_gain:,}", f"{ours.calls:,}", f"{their_calls:,}" if their_calls else "-"]
            rows.append([subject.name, found.stat().st_size, len(ours.content), *[*cells, "-"][:3], *calls])

    print_text("Sizes in bytes, and then calls. shrinkray takes part if it is on the PATH.")
    header = ["Library", "Crash", "Confute", "afl-tmin", "-minimize_crash", "shrinkray"]
    print_table([*header, "Calls to last gain", "Calls in all", "shrinkray's calls"], rows)
    print_text(f"Confute's result is no larger than any other on {smallest} of {len(rows)} crashes.")
    if call_ratios:
        to_gain, in_all = (geometric_mean(max(r, 1e-3) for r in ratios) for ratios in zip(*call_ratios))
        print_text(f"To shrinkray's calls: {to_gain:.2f} by the last gain, and {in_all:.2f} in all.")
