"""Builds the raw-byte harnesses for each fuzzer."""

import os
import shutil
from pathlib import Path

from report import BenchError, run

RAW_PROJECT = Path(__file__).parent


def afl_tool(name: str) -> str:
    """AFL++'s own variable names its folder, if that is not on the PATH."""
    tool = shutil.which(name, path=os.environ.get("AFL_PATH"))
    if tool is None:
        raise BenchError(f"there is no {name}; install AFL++, or set AFL_PATH to its folder")
    return tool


def _build(
    folder: Path,
    sources: Path,
    *options: str,
    env: dict[str, str] | None = None,
    target: str = "all",
    project: Path = RAW_PROJECT,
) -> Path:
    run("cmake", "-GNinja", "-S", project, "-B", folder, f"-DSOURCES={sources}", *options, env=env)
    run("cmake", "--build", folder, "--target", target, "--parallel", os.cpu_count() or 1, env=env)
    return folder


def build_with_clang(folder: Path, sources: Path, sanitizer: str = "", project: Path = RAW_PROJECT) -> Path:
    """Returns the folder of NAME_libfuzzer and NAME_confute."""
    cxx = os.environ.get("CXX", "clang++")
    options = [f"-DCMAKE_CXX_COMPILER={cxx}", f"-DCMAKE_C_COMPILER={cxx.replace('clang++', 'clang')}"]
    options.append(f"-DSANITIZER={sanitizer}")
    return _build(folder / (sanitizer or "plain"), sources, *options, project=project)


def _afl_options() -> list[str]:
    return [
        "-DAFL=ON",
        f"-DCMAKE_C_COMPILER={afl_tool('afl-clang-fast')}",
        f"-DCMAKE_CXX_COMPILER={afl_tool('afl-clang-fast++')}",
    ]


def build_with_afl(folder: Path, sources: Path, logs_comparisons: bool) -> Path:
    """Returns the folder of NAME_afl."""
    if logs_comparisons:
        return _build(folder / "cmplog", sources, *_afl_options(), env={"AFL_LLVM_CMPLOG": "1"})
    return _build(folder / "afl", sources, *_afl_options())


def build_with_afl_and_asan(folder: Path, sources: Path, name: str) -> Path:
    """Returns the program of one library."""
    target, env = f"{name}_afl", {"AFL_USE_ASAN": "1"}
    return _build(folder / "afl-address", sources, *_afl_options(), env=env, target=target) / target
