"""The goldens of tests/formats, under libc++."""

import sys
import unittest

from harness import ROOT, FuzzerTest, build_project


class Goldens(FuzzerTest):
    def test_goldens(self) -> None:
        project = ROOT / "tests/platforms/projects/libcxx"
        build_project(str(project), self.folder, CMAKE_CXX_FLAGS="-stdlib=libc++")
        command = [sys.executable, ROOT / "tests/formats/goldens.py", self.folder / "catalog_commands"]
        self.finish(self.start(list(map(str, command))), code=0)


if __name__ == "__main__":
    unittest.main()
