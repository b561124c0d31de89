"""Triage of many crashes, beside a shell loop that only replays them."""

import json
import random
import tempfile
from pathlib import Path

from report import BenchError, Settings, print_table, print_text, run

from .runs import program, verdict

BUGS = 5
COUNTS = (1_000, 10_000)
LOOP = 'for file in crashes/*; do "$0" "$file" >/dev/null 2>&1; done'


def write_crashes(folder: Path, count: int) -> None:
    """Programs of up to 40 harmless instructions, and one that meets the bug in its name."""
    rng = random.Random(count)
    folder.mkdir()
    for number in range(count):
        code = [(rng.randrange(256), rng.randrange(200)) for _ in range(rng.randint(5, 40))]
        code.insert(rng.randrange(len(code)), (number % BUGS, rng.randint(201, 215)))
        content = b"".join(bytes([1, *instruction]) for instruction in code)
        (folder / f"{number % BUGS}-{number}").write_bytes(content)


def triage(settings: Settings) -> None:
    """Triage of a folder of ASan crashes."""
    fuzzer = program(settings, "five_bugs")
    rows: list[list[str]] = []
    walls = []
    for count in COUNTS:
        with tempfile.TemporaryDirectory(prefix="confute-bench-") as name:
            folder = Path(name)
            write_crashes(folder / "crashes", count)
            if not rows:
                loop = run("sh", "-c", LOOP, fuzzer, cwd=folder, statuses=None)
                rows.append(["Shell loop", f"{count:,}", f"{loop.wall:.1f}", f"{loop.cpu:.1f}"])
            timed = run(fuzzer, "--triage=crashes", "--json=report.json", "-seed=1", cwd=folder)
            bugs = json.loads((folder / "report.json").read_text())["failures"]
        origins = sorted(sorted({Path(file).name[0] for file in bug["inputs"]}) for bug in bugs)
        if origins != [[str(bug)] for bug in range(BUGS)]:
            raise BenchError(f"the groups hold these bugs: {origins}")
        rows.append(["--triage", f"{count:,}", f"{timed.wall:.1f}", f"{timed.cpu:.1f}"])
        walls.append(timed.wall)
    print_table(["Command", "Crashes", "Wall (s)", "CPU (s)"], rows)
    share, growth = walls[0] / loop.wall, walls[1] / walls[0]
    print_text(
        f"Triage over the loop: **{share:.2f}** (aim: under 1, {verdict(share < 1)}). Ten times "
        f"the crashes: **{growth:.1f}** times the time (aim: at most 10, {verdict(growth <= 10)})."
    )
