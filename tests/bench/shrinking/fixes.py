"""Shrinking and grouping of real crashes, judged by the commits that fix them."""

import hashlib
import json
import os
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from report import BenchError, Settings, print_table, print_text, run

from .runs import verdict

AIM_GROUPS_PER_BUG = 1.2
FRAMES = 3
MINIMIZE_RUNS = 5_000
FLAGS = ("-seed=1", "-timeout=2", "-detect_leaks=0")
SYMBOLS = {"ASAN_OPTIONS": "detect_leaks=0"}
NO_SYMBOLS = {"ASAN_OPTIONS": "detect_leaks=0:symbolize=0"}
SUMMARY = "SUMMARY: AddressSanitizer: "
NO_FAILURE = "no failure"
NO_FIX = "no commit"


def digest(*files: Path) -> str:
    hashes = (hashlib.sha256(file.read_bytes()).digest() for file in files)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:16]


class Library:
    """One library's folder, and what can be learnt from it without Confute."""

    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self.fuzzer = folder / "fuzzer"
        self.libfuzzer = folder / "libfuzzer"
        self.crashes = sorted(folder.glob("crashes/*"))
        self.commits = sorted(folder.glob("commits/*"))
        for program in (self.fuzzer, self.libfuzzer):
            if not program.is_file():
                raise BenchError(f"{program} is missing")
        if not self.crashes or len(self.commits) < 2:
            raise BenchError(f"{folder} needs files in crashes/, and two programs in commits/")
        self._cache = folder / "cache" / digest(self.libfuzzer, *self.commits)
        self._cache.mkdir(parents=True, exist_ok=True)

    def _cached(self, question: str, file: Path, answer: Callable[[], bytes]) -> Path:
        path = self._cache / f"{question}-{digest(file)}"
        if not path.exists():
            unfinished = path.with_suffix(".tmp")
            unfinished.write_bytes(answer())
            unfinished.rename(path)
        return path

    def passes_from(self, file: Path) -> int:
        """The position of the first program that passes; one past the last if none does."""

        def search() -> bytes:
            runs = (run(program, file, env=NO_SYMBOLS, statuses=None) for program in self.commits)
            return b"%d" % sum(1 for _ in takewhile(lambda timed: timed.status != 0, runs))

        return int(self._cached("passes", file, search).read_text())

    def failure(self, program: Path, file: Path) -> tuple[str, ...]:
        """ASan's finding, and the innermost functions outside its own runtime."""

        def replay() -> bytes:
            report = run(program, file, env=SYMBOLS, statuses=None).stderr
            # A report that was cut short would pass for another failure.
            if SUMMARY not in report:
                raise BenchError(f"{program} gave no whole ASan report on {file}:\n{report}")
            return report.encode()

        report = self._cached(f"report-{program.name}", file, replay).read_text()
        finding = report.split(SUMMARY)[1].split()[0]
        # The runtime has no line tables, and later paragraphs hold the allocation's stacks.
        functions = re.findall(r"#\d+ \S+ in (\S+) \S+:\d+", report.split("\n\n")[0])
        return (finding, *functions[:FRAMES])

    def fix(self, file: Path) -> str:
        """The first commit that ends the input's failure, even if it then meets another bug."""
        end = self.passes_from(file)
        if end == 0:
            return NO_FAILURE
        first = self.failure(self.commits[0], file)[:2]
        while self.failure(self.commits[end - 1], file)[:2] != first:
            end -= 1
        return self.commits[end].name if end < len(self.commits) else NO_FIX

    def holds_two_bugs(self, file: Path) -> bool:
        failing = self.commits[: self.passes_from(file)]
        return any(program.name == self.fix(file) for program in failing)

    def minimized(self, file: Path) -> Path:
        def minimize() -> bytes:
            with tempfile.TemporaryDirectory(prefix="confute-bench-") as name:
                flags = ("-minimize_crash=1", f"-runs={MINIMIZE_RUNS}", "-exact_artifact_path=out")
                run(self.libfuzzer, *FLAGS, *flags, file, cwd=Path(name), env=NO_SYMBOLS)
                # Nothing is written if no shorter input crashes.
                result = Path(name) / "out"
                return (result if result.exists() else file).read_bytes()

        return self._cached(f"minimized-{MINIMIZE_RUNS}", file, minimize)


@dataclass(frozen=True)
class Outcome:
    """What one method made of one input."""

    bug: str
    group: str | None = None
    shrunk_bug: str | None = None
    size: int = 0

    def within(self, library: str) -> "Outcome":
        """With names that no other library's bugs and groups have."""
        group, shrunk_bug = (name and f"{library} {name}" for name in (self.group, self.shrunk_bug))
        return Outcome(f"{library} {self.bug}", group, shrunk_bug, self.size)


def failures(library: Library, folder: Path, command: str) -> list[dict[str, str]]:
    flags = (command, "--jobs=1", "--json=report.json", *FLAGS)
    run(library.fuzzer, *flags, cwd=folder, env=SYMBOLS)
    found: list[dict[str, str]] = json.loads((folder / "report.json").read_text())["failures"]
    # One without inputs was only met on the way.
    return [failure for failure in found if failure["inputs"]]


def measure(library: Library, files: list[Path], folder: Path) -> dict[str, list[Outcome]]:
    def shrunk(file: Path, result: Path, group: str | None = None) -> Outcome:
        return Outcome(library.fix(file), group, library.fix(result), result.stat().st_size)

    (folder / "crashes").mkdir()
    for file in files:
        (folder / "crashes" / file.name).write_bytes(file.read_bytes())
    triaged = [
        shrunk(folder / file, folder / bug["file"], f"{bug['location']} ({bug['id']})")
        for bug in failures(library, folder, "--triage=crashes")
        for file in bug["inputs"]
    ]
    if len(triaged) != len(files):
        raise BenchError(f"{library.name}: {len(triaged)} of {len(files)} crashes are in a group")
    return {
        "--triage": triaged,
        "--shrink": [
            shrunk(file, folder / failures(library, folder, f"--shrink={file}")[0]["file"])
            for file in files
        ],
        "Three frames": [
            Outcome(library.fix(file), " < ".join(library.failure(library.commits[0], file)))
            for file in files
        ],
        "-minimize_crash": [shrunk(file, library.minimized(file)) for file in files],
    }


def slipped(outcomes: Iterable[Outcome]) -> int:
    return sum(outcome.shrunk_bug != outcome.bug for outcome in outcomes)


def merged(outcomes: Iterable[Outcome]) -> int:
    """The bugs that share a group with another."""
    bugs = defaultdict(set)
    for outcome in outcomes:
        bugs[outcome.group].add(outcome.bug)
    return len({bug for group in bugs.values() if len(group) > 1 for bug in group})


def groups_per_bug(outcomes: list[Outcome]) -> float:
    """The mean number of groups that hold a bug's inputs, so a merge cannot hide a split."""
    pairs = {(outcome.bug, outcome.group) for outcome in outcomes}
    return len(pairs) / len({outcome.bug for outcome in outcomes})


def figures(outcomes: list[Outcome]) -> list[object]:
    shrinks, groups = outcomes[0].shrunk_bug is not None, outcomes[0].group is not None
    return [
        len(outcomes),
        len({outcome.bug for outcome in outcomes}),
        slipped(outcomes) if shrinks else "",
        f"{sum(outcome.size for outcome in outcomes) / len(outcomes):.1f}" if shrinks else "",
        merged(outcomes) if groups else "",
        f"{groups_per_bug(outcomes):.2f}" if groups else "",
    ]


def print_details(method: str, outcomes: list[Outcome]) -> None:
    counts = Counter((outcome.bug, outcome.group, outcome.shrunk_bug) for outcome in outcomes)
    for (bug, group, shrunk_bug), count in sorted(counts.items(), key=str):
        place = f" in {group}" if group else ""
        slip = f", shrunk to {shrunk_bug}" if shrunk_bug not in (None, bug) else ""
        if place or slip:
            print(f"- {method}: {count} of {bug}{place}{slip}")


def fixes(settings: Settings) -> None:
    """Real crashes, judged by the commits that fix them."""
    if not (root := os.environ.get("CONFUTE_FIXES")):
        print_text("Skipped: $CONFUTE_FIXES names no folder of libraries.")
        return
    folders = sorted(path.parent for path in Path(root).resolve().glob("*/crashes"))
    if not folders:
        raise BenchError(f"no folder in {root} has a folder named crashes")
    rows = []
    totals: dict[str, list[Outcome]] = defaultdict(list)
    for library in map(Library, folders):
        files = [file for file in library.crashes if library.fix(file) not in (NO_FAILURE, NO_FIX)]
        if not files:
            raise BenchError(f"{library.name}: no commit fixes any crash")
        print_text(
            f"{library.name}: {len(files)} of {len(library.crashes)} inputs have a fix, and "
            f"{sum(map(library.holds_two_bugs, files))} of those then meet a second bug."
        )
        with tempfile.TemporaryDirectory(prefix="confute-bench-") as name:
            methods = measure(library, files, Path(name))
        for method, outcomes in methods.items():
            print_details(method, outcomes)
            rows.append([f"{library.name}, {method}", *figures(outcomes)])
            totals[method] += [outcome.within(library.name) for outcome in outcomes]
        print()
    rows += [[f"All, {method}", *figures(outcomes)] for method, outcomes in totals.items()]
    print_table(["Method", "Inputs", "Bugs", "Slipped", "Bytes", "Merged", "Groups per bug"], rows)
    triaged = totals["--triage"]
    slips, merges, ratio = slipped(totals["--shrink"]), merged(triaged), groups_per_bug(triaged)
    print_text(
        f"Inputs that slip under --shrink: **{slips}** (aim: 0, {verdict(slips == 0)}). Bugs "
        f"merged: **{merges}** (aim: 0, {verdict(merges == 0)}). Groups per bug: **{ratio:.2f}** "
        f"(aim: at most {AIM_GROUPS_PER_BUG}, {verdict(ratio <= AIM_GROUPS_PER_BUG)})."
    )
