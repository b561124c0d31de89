"""OSS-Fuzz's side of the contract: the environment of a build, and what it demands of $OUT."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = ROOT / "tests" / "platforms" / "projects" / "oss_fuzz"

FATAL_CHECKS = (
    "array-bounds,bool,builtin,enum,function,integer-divide-by-zero,null,object-size,return,"
    "returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound,vptr"
)
FLAGS = {
    "address": "-fsanitize=address -fsanitize=fuzzer-no-link",
    "undefined": f"-fsanitize={FATAL_CHECKS},unsigned-integer-overflow"
    f" -fno-sanitize-recover={FATAL_CHECKS} -fsanitize=fuzzer-no-link",
    "memory": "-fsanitize=memory -fsanitize=fuzzer-no-link",
    "coverage": "-fprofile-instr-generate -fcoverage-mapping -pthread",
}


def environment(sanitizer: str, folder: Path) -> dict[str, str]:
    return {
        "CXX": os.environ.get("CXX", "clang++"),
        "CXXFLAGS": f"-O1 -fno-omit-frame-pointer -gline-tables-only {FLAGS[sanitizer]}",
        "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer",
        "FUZZING_ENGINE": "libfuzzer",
        "SANITIZER": sanitizer,
        "OUT": str(folder / "out"),
        "WORK": str(folder / "work"),
    }


def run(
    command: list[object], variables: dict[str, str], cwd: Path | None = None, fails: bool = False
) -> str:
    """Returns all that the command prints."""
    done = subprocess.run(
        [str(word) for word in command],
        env={**os.environ, **variables},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if (done.returncode != 0) != fails:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout[-8000:]}")
    return done.stdout


def targets(out: Path) -> list[str]:
    """The files that both OSS-Fuzz and ClusterFuzzLite take for fuzzers."""
    return sorted(
        path.name
        for path in out.iterdir()
        if re.fullmatch(r"[A-Za-z0-9_-]+", path.name)
        and os.access(path, os.X_OK)
        and b"LLVMFuzzerTestOneInput" in path.read_bytes()
    )


def sanitizer_calls(program: Path) -> dict[str, int]:
    """OSS-Fuzz tells from these counts which sanitizer a fuzzer was built with."""
    code = run(["objdump", "-dC", "--no-show-raw-insn", program], {})
    names = re.findall(r"callq?\s+[0-9a-f]+\s+<__(asan|msan|ubsan)", code)
    return {name: names.count(name) for name in ("asan", "msan", "ubsan")}


def debian_sources(folder: Path) -> Path:
    """Unpacks Debian's sources of the pinned libraries, with no change to the system's apt."""
    if given := os.environ.get("CONFUTE_DEPENDENCY_SOURCES"):
        return Path(given)
    if not shutil.which("apt-get"):
        raise unittest.SkipTest("needs apt-get, or CONFUTE_DEPENDENCY_SOURCES")
    for part in ("parts", "lists/partial", "cache", "sources"):
        (folder / part).mkdir(parents=True)
    system = Path("/etc/apt")
    for file in [*system.glob("sources.list"), *system.glob("sources.list.d/debian.sources")]:
        text = re.sub(r"^(Types: )?deb(?=\s)", r"\1deb-src", file.read_text(), flags=re.MULTILINE)
        (folder / "parts" / file.name).write_text(text)
    apt: list[object] = [
        "apt-get",
        "-qq",
        "-oDir::Etc::SourceList=/dev/null",
        f"-oDir::Etc::SourceParts={folder}/parts",
        f"-oDir::State::Lists={folder}/lists",
        f"-oDir::Cache={folder}/cache",
    ]
    sources = folder / "sources"
    try:
        run([*apt, "update"], {})
        run([*apt, "source", "--download-only", "abseil", "fmtlib", "nlohmann-json3"], {}, sources)
    except AssertionError as error:
        raise unittest.SkipTest(f"needs Debian's source packages: {error}") from None
    if not list(sources.glob("abseil_20220623*")):
        raise unittest.SkipTest("needs Debian 12's Abseil, or CONFUTE_DEPENDENCY_SOURCES")
    for archive in sources.glob("*.orig.tar.*z"):
        run(["tar", "xf", archive], {}, sources)
    return sources
