"""The unit tests and the goldens of tests/formats, built for aarch64 and run under qemu-user."""

import os
import sys
import unittest

from harness import ROOT, FuzzerTest, build_project
from oss_fuzz import debian_sources, run

PROGRAMS = ("engine_test", "gens_test", "generators_test", "history_test", "stages_test", "text_test", "self_test")
EMULATOR = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
# The cross C library has no iconv modules, which judge the Unicode tests, and emulated forks are slow.
SKIPPED = "Unicode.ReachesEveryPlane*:Unicode.CountsSizes*:Unicode.KeepsToItsRange:*/EveryGenerator.Shrinks*"
CROSS = {
    "CMAKE_SYSTEM_NAME": "Linux",
    "CMAKE_SYSTEM_PROCESSOR": "aarch64",
    "CMAKE_C_COMPILER": os.environ.get("CXX", "clang++").replace("++", ""),
    "CMAKE_C_COMPILER_TARGET": "aarch64-linux-gnu",
    "CMAKE_CXX_COMPILER_TARGET": "aarch64-linux-gnu",
}


class Aarch64(FuzzerTest):
    def test_unit_tests_and_goldens(self) -> None:
        prefix, build = self.folder / "prefix", self.folder / "build"
        build_project("/usr/src/googletest", self.folder / "gtest", **CROSS, CMAKE_CXX_STANDARD=20)
        run(["cmake", "--install", self.folder / "gtest", "--prefix", prefix], {})
        [abseil] = debian_sources(self.folder / "debian").glob("abseil*/")
        build_project(
            str(ROOT / "tests/platforms/projects/aarch64"),
            build,
            **CROSS,
            ABSEIL=abseil,
            CMAKE_PREFIX_PATH=prefix,
            fmt_DIR="/usr/lib/x86_64-linux-gnu/cmake/fmt",
            PROGRAMS=";".join([*PROGRAMS, "catalog_commands"]),
        )
        for name in PROGRAMS:
            with self.subTest(name):
                [program] = build.rglob(name)
                run([*EMULATOR, program, "--gtest_brief=1", f"--gtest_filter=-{SKIPPED}"], {}, self.folder)
        [commands] = build.rglob("catalog_commands")
        self.write("emulate", f'#!/bin/sh\nexec {" ".join(EMULATOR)} "{commands}" "$@"\n'.encode())
        (self.folder / "emulate").chmod(0o755)
        run([sys.executable, ROOT / "tests/formats/goldens.py", self.folder / "emulate", "--wide"], {})


if __name__ == "__main__":
    unittest.main()
