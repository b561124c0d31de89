"""Runs fuzzers in a temporary folder, and reads what they leave there.

To run one test by hand: python3 tests/e2e/test_failures.py Sanitized.test_leak
"""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(os.environ.get("CONFUTE_BUILD", ROOT / "build"))
FIXTURES = BUILD / "tests" / "e2e"
EXAMPLES = BUILD / "fuzz_targets"

# Only a test that is broken waits this long.
PATIENCE_SECONDS = 300

# One entry of a JSON report's "failures".
Failure = dict[str, Any]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def marked_line(source: str, mark: str) -> str:
    """The location, as reports spell it, of the line that ends in `// [mark]`."""
    path = HERE / source
    lines = enumerate(path.read_text().splitlines(), 1)
    [number] = [number for number, line in lines if line.endswith(f"// [{mark}]")]
    return f"{path.name}:{number}"


def values(failure: Failure) -> dict[str, str]:
    return {value["name"]: value["text"] for value in failure["values"]}


def free_names(failure: Failure) -> list[str]:
    return [value["name"] for value in failure["values"] if value["free"]]


def command_after(heading: str, text: str) -> str:
    """The command that a report prints below a heading."""
    match = re.search(re.escape(heading) + r"\n    (.*)\n", text)
    if not match:
        raise AssertionError(f"no {heading!r} in:\n{text}")
    return match[1]


def bug_id(log: str) -> str:
    """Which bug a plain run met."""
    tokens = re.findall(r"^DEDUP_TOKEN: (\w+)$", log, re.MULTILINE)
    if not tokens:
        raise AssertionError(f"no failure in:\n{log}")
    return tokens[0]


def wait_until(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def live_processes(session: int) -> dict[int, str]:
    found = {}
    for entry in os.listdir("/proc"):
        try:
            if entry.isdigit() and os.getsid(int(entry)) == session:
                name, _, rest = Path("/proc", entry, "stat").read_text().rpartition(") ")
                if not rest.startswith("Z"):
                    found[int(entry)] = name.partition("(")[2]
        except OSError:
            pass  # It has just ended.
    return found


def build_project(name: str, folder: Path, **variables: object) -> None:
    """Configures and builds one of projects/ in `folder`."""
    cmake = os.environ.get("CONFUTE_CMAKE", "cmake")
    definitions = [f"-DCONFUTE={ROOT}", *(f"-D{key}={value}" for key, value in variables.items())]
    for arguments in (
        ["-S", str(HERE / "projects" / name), "-B", str(folder), *definitions],
        ["--build", str(folder), "--parallel", "2"],
    ):
        done = subprocess.run(
            [cmake, *arguments],
            env={"CXX": "clang++", **os.environ},
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            raise AssertionError(done.stdout + done.stderr)


class FuzzerTest(unittest.TestCase):
    """Gives each test an empty working folder. A process that outlives its command fails it."""

    program: Path
    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="confute-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, command: list[str], **options: Any) -> subprocess.Popen:
        defaults: dict[str, Any] = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        # A session of its own tells its descendants from all other processes.
        process = subprocess.Popen(
            command, cwd=self.folder, start_new_session=True, **{**defaults, **options}
        )
        self.addCleanup(self.end, process)
        return process

    def end(self, process: subprocess.Popen) -> None:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def finish(self, process: subprocess.Popen, code: int) -> Result:
        streams = process.communicate(timeout=PATIENCE_SECONDS)
        out, err = ((stream or b"").decode(errors="replace") for stream in streams)
        wait_until(lambda: not live_processes(process.pid), seconds=10)
        strays = live_processes(process.pid)
        for pid in strays:
            os.kill(pid, signal.SIGKILL)
        self.assertEqual(strays, {}, f"left running by {process.args!r}")
        self.assertEqual(process.returncode, code, f"{process.args!r}\n{out}\n{err[-6000:]}")
        return Result(process.returncode, out, err)

    def command(self, *arguments: str) -> list[str]:
        return [str(self.program), "-seed=1", *arguments]

    def fuzzer(self, *arguments: str, code: int = 0, **options: Any) -> Result:
        return self.finish(self.start(self.command(*arguments), **options), code)

    def shell(self, command: str, code: int = 0) -> Result:
        return self.finish(self.start(["sh", "-c", command]), code)

    def failures(self, file: str = "report.json") -> list[Failure]:
        return json.loads((self.folder / file).read_text())["failures"]

    def hunt(self, *arguments: str) -> list[Failure]:
        self.last = self.fuzzer("--hunt", "--json=report.json", *arguments, code=1)
        return self.failures()

    def shrink(self, file: str, *arguments: str) -> list[Failure]:
        self.last = self.fuzzer(f"--shrink={file}", "--json=report.json", *arguments)
        return self.failures()

    def write(self, file: str, content: bytes) -> str:
        (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / file).write_bytes(content)
        return file

    def read(self, file: str) -> bytes:
        return (self.folder / file).read_bytes()

    def seen(self) -> list[bytes]:
        """Takes the documents that a target has recorded."""
        documents = self.read("seen").split(b"\0")[:-1]
        (self.folder / "seen").unlink()
        return documents

    def files(self, pattern: str = "*") -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.glob(pattern))
