"""A project built with g++: unit tests, and the goldens of tests/formats."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import test_unit_tests
from harness import ROOT, build_project, marked_line


class WithGcc(test_unit_tests.WithClang):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="confute-")
        cls.addClassCleanup(folder.cleanup)
        cls.build = Path(folder.name) / "my build"
        build_project("unit_tests", cls.build, CMAKE_CXX_COMPILER="g++", CMAKE_CXX_FLAGS="")
        cls.program = cls.build / "trials_test"

    def test_own_main_is_kept(self):
        self.gtest("Ordinary.*")
        self.assertEqual(self.last.err, "own main\n")

    def test_ctest_lists_each_property(self):
        ctest = Path(os.environ.get("CONFUTE_CMAKE", "cmake")).with_name("ctest")
        listing = subprocess.check_output([ctest, "-N"], cwd=self.build, text=True)
        for name in ("Confute.Holds", "Confute.Crashes", "Ordinary.Passes"):
            self.assertIn(f": {name}\n", listing)

    def test_lines_are_found_without_llvm(self):
        (self.folder / "addr2line").symlink_to(shutil.which("addr2line"))
        out = self.gtest("*.Throws", code=1, PATH=str(self.folder))
        line = marked_line(test_unit_tests.SOURCE, "throw")
        self.assertIn(f"out_of_range at {line}\n", out)

    def test_lambda_is_checked_with_no_framework(self):
        out = self.shell(f"CONFUTE_SEED=1 '{self.build}/no_framework'", code=1).out
        self.assertIn("arg1 = 1000,", out)
        self.assertEqual(self.files(), [])

    def test_threads_are_scheduled(self):
        out = self.shell(f"CONFUTE_SEED=1 '{self.build}/waits_test'", code=1).out
        self.assertIn("[       OK ] Confute.Correct", out)
        for failure in ["MissingNotify failed: deadlock", "SpuriousFailure failed: check", "Race failed: data race"]:
            self.assertIn(failure, out)

    def test_goldens(self):
        command = [sys.executable, ROOT / "tests/formats/goldens.py", self.build / "catalog_commands"]
        self.finish(self.start(list(map(str, command))), code=0)


if __name__ == "__main__":
    unittest.main()
