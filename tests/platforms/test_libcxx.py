"""The goldens of tests/formats, and scheduled threads, under libc++."""

import sys
import unittest

from harness import ROOT, FuzzerTest, build_project


class Libcxx(FuzzerTest):
    def test_goldens_and_threads(self) -> None:
        project = ROOT / "tests/platforms/projects/libcxx"
        build_project(str(project), self.folder, CMAKE_CXX_FLAGS="-stdlib=libc++")
        command = [sys.executable, ROOT / "tests/formats/goldens.py", self.folder / "catalog_commands"]
        self.finish(self.start(list(map(str, command))), code=0)

        self.program = self.folder / "waits"
        self.fuzzer("--property=Correct", "-runs=5000")
        for name, kind in [("MissingNotify", "deadlock"), ("SpuriousFailure", "check"), ("Race", "data race")]:
            log = self.fuzzer(f"--property={name}", "-runs=20000", code=77).err
            self.assertIn(f"{name} failed: {kind}", log)


if __name__ == "__main__":
    unittest.main()
