"""A property under AFL++, from its compiler to a shrunk crash."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import Failure, FuzzerTest, build_project, values

COMPILER = shutil.which("afl-clang-fast++")

# These leave the machine's settings alone, whatever they are.
ENVIRONMENT = {
    **os.environ,
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
    "AFL_SKIP_CPUFREQ": "1",
    "AFL_NO_AFFINITY": "1",
    "AFL_NO_UI": "1",
    "AFL_BENCH_UNTIL_CRASH": "1",
}


@unittest.skipUnless(COMPILER, "AFL++ is not installed")
class Afl(FuzzerTest):
    @classmethod
    def setUpClass(cls):
        build = tempfile.TemporaryDirectory(prefix="confute-")
        cls.addClassCleanup(build.cleanup)
        project = Path(__file__).resolve().parent / "projects" / "engines"
        build_project(str(project), Path(build.name), CMAKE_CXX_COMPILER=COMPILER)
        cls.program = Path(build.name) / "orders"

    def fuzz(self, *arguments: str, **variables: str) -> str:
        """Returns the first crash file."""
        self.write("seeds/one", b"\1a\1b\1c\0")
        command = ["afl-fuzz", "-s", "1", "-V", "100", "-i", "seeds", "-o", "found", "--", str(self.program)]
        self.finish(self.start([*command, *arguments], env={**ENVIRONMENT, **variables}), 0)
        return self.files("found/default/crashes/id*")[0]

    def fuzz_with_our_mutator(self, *arguments: str) -> list[Failure]:
        library = self.program.with_name("libconfute_afl_mutator.so")
        crash = self.fuzz(*arguments, AFL_CUSTOM_MUTATOR_LIBRARY=str(library))
        self.assertIn("confute", crash)
        return self.shrink(crash, *arguments)

    def test_our_mutator_solves_a_typed_comparison(self):
        [failure] = self.fuzz_with_our_mutator("--property=Magic")
        self.assertEqual(values(failure), {"word": '"open sesame"', "code": "777777"})

    def test_our_mutator_serves_a_raw_harness(self):
        self.program = self.program.with_name("knock")
        [failure] = self.fuzz_with_our_mutator()
        self.assertEqual(values(failure), {"data": '"open sesame12345678"'})

    def test_it_finds_a_bug_whose_file_shrinks(self):
        crash = self.fuzz("--property=Stages")
        [failure] = self.shrink(crash, "--property=Stages")
        self.assertEqual(values(failure), {"steps": "{112, 48, 200}", "noise": "0"})
        # AFL++'s own counters add comparisons, which keep the search from calling a value free.
        self.assertEqual(failure["values"][1]["failing_range"], [str(-(2**31)), str(2**31 - 1)])

    def test_hunt_says_what_to_do_instead(self):
        log = self.fuzzer("--hunt", "--property=Holds", code=2).err
        self.assertIn("fuzz it with that engine", log)


if __name__ == "__main__":
    unittest.main()
