"""Which failures are one bug, and what a report says of a bad access."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

from harness import FIXTURES, Failure, FuzzerTest, bug_id, marked_line, values

FIRST = {"first": "100", "second": "0"}
SECOND = {"first": "0", "second": "200"}


def line(mark: str) -> str:
    return marked_line("targets/identities.cc", mark)


class IdentityTest(FuzzerTest):
    program = FIXTURES / "e2e_identities"

    def setUp(self) -> None:
        super().setUp()
        self.write("in/first", bytes([150, 0]))
        self.write("in/second", bytes([0, 210]))

    def triage(self, name: str, *flags: str, **options: Any) -> list[Failure]:
        flags = ("--triage=in", "--out=out", "--json=report.json", "-seed=1", *flags)
        self.last = self.fuzzer(f"--property={name}", *flags, **options)
        return sorted(self.failures(), key=lambda failure: failure["inputs"])


class TwoBugs(IdentityTest):
    def test_callers_of_one_helper(self):
        for name in ("SharesALoop", "SharesInlinedCode", "Hogs"):
            with self.subTest(name):
                bugs = self.triage(name, "-malloc_limit_mb=64")
                self.assertEqual([values(bug) for bug in bugs], [FIRST, SECOND])
                self.assertEqual(self.last.out.count("Another caller fails on the same line"), 2)

    def test_shrinking_keeps_to_its_caller(self):
        failures = self.shrink("in/second", "--property=SharesALoop")
        self.assertEqual((values(failures[0]), failures[0]["inputs"]), (SECOND, ["in/second"]))

    def test_with_symbols_turned_off(self):
        environment = {**os.environ, "ASAN_OPTIONS": "symbolize=0"}
        first, second = self.triage("SharesALoop", env=environment)
        self.assertEqual([values(first), values(second)], [FIRST, SECOND])
        self.assertEqual(f"identities.cc:{second['stack'][1]['line']}", line("second"))

    def test_with_a_separate_debug_file(self):
        before = [bug["id"] for bug in self.triage("SharesALoop")]
        self.program = Path(shutil.copy(self.program, self.folder))
        for arguments in (["--only-keep-debug", self.program, "symbols"],
                          ["--strip-debug", "--add-gnu-debuglink=symbols", self.program]):
            subprocess.run(["objcopy", *arguments], cwd=self.folder, check=True)
        self.assertEqual([bug["id"] for bug in self.triage("SharesALoop")], before)

    def test_with_standard_input_and_output_closed(self):
        arguments = ("--property=SharesALoop", "in/second")
        closed = self.fuzzer(*arguments, code=1, preexec_fn=lambda: os.closerange(0, 2))
        self.assertEqual(bug_id(closed.err), bug_id(self.fuzzer(*arguments, code=1).err))

    def test_loops_that_call_one_function(self):
        bugs = self.triage("Hangs", "-timeout=1", "--shrink_time=0")
        self.assertEqual([bug["location"] for bug in bugs], [line("calls"), line("branches")])


class OneBug(IdentityTest):
    def test_by_several_ways(self):
        for name in ("OverflowsItsOwn", "ErrsByItself", "Recurses"):
            with self.subTest(name):
                [bug] = self.triage(name)
                self.assertEqual(bug["inputs"], ["in/first", "in/second"])
                self.assertEqual(len(self.shrink("in/first", f"--property={name}")), 1)

    def test_a_recovered_report_is_no_failure(self):
        [failure] = self.hunt("--property=WrapsHarmlessly")
        self.assertIn("unsigned integer overflow", self.last.err)
        self.assertEqual((failure["kind"], values(failure)), ("check", {"n": "200"}))
        halting = {**os.environ, "UBSAN_OPTIONS": "halt_on_error=1"}
        self.fuzzer("--property=WrapsHarmlessly", "--check=1", "--json=report.json", code=1, env=halting)
        self.assertEqual(self.failures()[0]["kind"], "ubsan")


class Accesses(IdentityTest):
    def assert_said(self, name: str, sentence: str, severity: str) -> Failure:
        failure = self.triage(name)[0]
        self.assertEqual(failure["severity"], severity)
        for text in (self.last.out, self.read("out/triage.html").decode()):
            self.assertIn(sentence, text)
            self.assertIn(f"Severity: {severity}", text)
        return failure

    def test_heap(self):
        sentence = "A write of 4 bytes, whose first bad byte is at offset 12 of a freed heap block of 32 bytes."
        failure = self.assert_said("UsesFreed", sentence, "high")
        access = {"type": "write", "size": 4, "region": "heap", "block_size": 32, "offset": 12}
        self.assertEqual(failure["access"], {**access, "distance": 0})
        self.assertIn(f"Allocated at:\n    {line('new')} in UsesFreed\n", self.last.out)
        self.assertIn(f"Freed at:\n    {line('free')} in Release\n", self.last.out)
        self.assertEqual(f"identities.cc:{failure['freed'][0]['line']}", line("free"))
        self.assertRegex(self.last.out, r"\|   Release\(block\);\n  > \d+ \|   block\[3\] = 1;\n")
        self.assertEqual(failure["source"][2]["text"], "  block[3] = 1;")
        sentence = "A read of 1 byte, 0 bytes past the end of a heap block of 8 bytes."
        self.assert_said("SharesALoop", sentence, "low")

    def test_variables(self):
        self.assert_said("OverflowsItsOwn", "the end of the stack variable buffer of 8 bytes.", "high")
        self.assert_said("MissesGlobal", "is 4 bytes past the end of the global variable ", "low")
        sentence = "A write of 18 bytes, whose first bad byte is 0 bytes past the end of the global"
        self.assertEqual(self.assert_said("CopiesPastGlobal", sentence, "high")["access"]["block_size"], 10)

    def test_fault(self):
        self.assert_said("WritesNearNull", "A write, at address 0x8.", "medium")


if __name__ == "__main__":
    unittest.main()
