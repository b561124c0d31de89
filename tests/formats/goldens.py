"""Checks that stored inputs, exported cases and reports still mean what they meant.

    goldens.py PROGRAM        checks, where PROGRAM is a build of catalog_commands
    goldens.py PROGRAM --add  first makes goldens for the catalog's new entries
    goldens.py PROGRAM --wide checks all but long double, on a processor where that has more digits

A golden is never rewritten: if one fails, users' corpora have changed their meaning too.
"""

import hashlib
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

INPUTS = Path(__file__).with_name("golden_inputs.jsonl")
DIGESTS = Path(__file__).with_name("golden_digests.txt")
REPORT = Path(__file__).with_name("golden_report.json")
LONG_TEXT = 240


class Golden(TypedDict):
    entry: str
    input: str  # In hexadecimal.
    values: str
    text: str | None  # As exported, unless that is long.


def pairs(text: str) -> dict[str, str]:
    return {name: digest for name, digest in map(str.split, text.splitlines())}


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder = path, folder

    def run(self, *arguments: str, status: int = 0) -> str:
        done = subprocess.run([self.path, *arguments], cwd=self.folder, capture_output=True)
        if done.returncode != status:
            sys.exit(f"{arguments} exited with {done.returncode}:\n{done.stderr.decode()}")
        return done.stdout.decode()

    def report(self, entry: str, *arguments: str, status: int = 0) -> Any:
        self.run(f"--property={entry}", "--json=report.json", *arguments, status=status)
        return json.loads((self.folder / "report.json").read_text())

    def digests(self) -> dict[str, str]:
        return pairs(self.run("digests"))

    def values(self, entry: str, content: bytes) -> str:
        (self.folder / "input").write_bytes(content)
        [case] = self.report(entry, "--show=input")["cases"]
        text = "; ".join(value["text"] for value in case["values"])
        if len(text) <= LONG_TEXT:
            return text
        return f"{text[:80]}... sha1 {hashlib.sha1(text.encode()).hexdigest()}"

    def convert(self, entry: str, command: str, contents: list[bytes]) -> list[bytes]:
        """Exports or imports them all in one run."""
        source = Path(tempfile.mkdtemp(dir=self.folder))
        for number, content in enumerate(contents):
            (source / f"{number:03}{'.txt' if command == 'import' else ''}").write_bytes(content)
        self.run(f"--property={entry}", f"--{command}={source}", f"--out={source}-out")
        return [path.read_bytes() for path in sorted(Path(f"{source}-out").iterdir())]


def new_inputs(entry: str) -> Iterator[bytes]:
    """Nothing, and bytes that lie more and more often out of range."""
    source = random.Random(entry)
    yield b""
    for small_share in (0.9, 0.6, 0.0):
        yield bytes(
            source.choice((0, 1, 1, 1, 2, 3)) if source.random() < small_share else source.randrange(256)
            for _ in range(48)
        )


def new_goldens(program: Program, entry: str) -> Iterator[Golden]:
    inputs = list(new_inputs(entry))
    for content, text in zip(inputs, program.convert(entry, "export", inputs), strict=True):
        yield {
            "entry": entry,
            "input": content.hex(),
            "values": program.values(entry, content),
            "text": text.decode() if len(text) <= 2 * LONG_TEXT else None,
        }


def check_entry(program: Program, entry: str, goldens: list[Golden]) -> Iterator[str]:
    if not goldens:
        yield f"{entry} has no goldens; make them with --add"
        return
    for golden in goldens:
        values = program.values(entry, bytes.fromhex(golden["input"]))
        if values != golden["values"]:
            yield f"{entry}: {golden['input']} was {golden['values']}, and is now {values}"
    texts = [(golden, golden["text"].encode()) for golden in goldens if golden["text"]]
    if not texts:
        return
    exported = program.convert(entry, "export", [bytes.fromhex(g["input"]) for g, _ in texts])
    imported = program.convert(entry, "import", [text for _, text in texts])
    for (golden, text), again, content in zip(texts, exported, imported, strict=True):
        if again != text:
            yield f"{entry}: {golden['input']} was exported as {text!r}, and is now {again!r}"
        if (values := program.values(entry, content)) != golden["values"]:
            yield f"{entry}: {text!r} was {golden['values']}, and is now imported as {values}"


def missing_parts(golden: Any, found: Any, path: str) -> Iterator[str]:
    """A report may gain fields. A golden "<int>" or the like asks only for that type."""
    if isinstance(golden, dict) and isinstance(found, dict):
        for key, part in golden.items():
            yield from missing_parts(part, found.get(key), f"{path}.{key}")
    elif isinstance(golden, list) and isinstance(found, list) and len(golden) == len(found):
        for index, (part, other) in enumerate(zip(golden, found)):
            yield from missing_parts(part, other, f"{path}[{index}]")
    elif golden not in (found, f"<{type(found).__name__}>"):
        yield f"{path} was {golden!r}, and is now {found!r}"


def read_goldens() -> list[Golden]:
    return [json.loads(line) for line in INPUTS.read_text().splitlines()]


def main(program: Program, adds: bool, is_wide: bool) -> int:
    entries, known = program.digests(), pairs(DIGESTS.read_text())
    for entry in [entry for entry in entries if adds and entry not in known]:
        lines = [json.dumps(golden) + "\n" for golden in new_goldens(program, entry)]
        with INPUTS.open("a") as inputs, DIGESTS.open("a") as digests:
            inputs.writelines(lines)
            digests.write(f"{entry} {entries[entry]}\n")

    if is_wide:
        del entries["LongDouble"], known["LongDouble"]
    goldens = [golden for golden in read_goldens() if golden["entry"] in entries]
    problems = [f"{entry}: its digest differs" for entry in known if entries.get(entry) != known[entry]]
    for entry in entries:
        problems += check_entry(program, entry, [each for each in goldens if each["entry"] == entry])
    report = program.report("Reported", "--check=1000", "-seed=1", status=1)
    problems += missing_parts(json.loads(REPORT.read_text()), report, "report")
    print(*problems, f"{len(goldens)} goldens, {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--add"], ["--wide"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="confute-") as scratch:
        sys.exit(main(Program(Path(sys.argv[1]).resolve(), Path(scratch)), "--add" in sys.argv, "--wide" in sys.argv))
