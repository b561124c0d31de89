"""The goldens of tests/formats, under the other compiler and the other standard library."""

import subprocess
import sys
import unittest

from harness import BUILD, ROOT


class Goldens(unittest.TestCase):
    def check(self, name: str, *options: str) -> None:
        build = BUILD / f"formats-{name}"
        project = ROOT / "tests/platforms/projects/formats"
        commands: list[list[object]] = [
            ["cmake", "-S", project, "-B", build, f"-DCONFUTE={ROOT}", *options],
            ["cmake", "--build", build, "--parallel", "1"],
            [sys.executable, ROOT / "tests/formats/goldens.py", build / "catalog_commands"],
        ]
        for command in commands:
            done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_gcc(self) -> None:
        self.check("gcc", "-DCMAKE_CXX_COMPILER=g++")

    def test_libcxx(self) -> None:
        self.check("libcxx", "-DCMAKE_CXX_FLAGS=-stdlib=libc++")


if __name__ == "__main__":
    unittest.main()
