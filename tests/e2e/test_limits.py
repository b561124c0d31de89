"""Running out of time or memory. These tests mostly wait."""

import unittest

from harness import FIXTURES, FuzzerTest, values
from test_failures import FailureTest

# libFuzzer's exit codes.
TIMEOUT = 70
OUT_OF_MEMORY = 71


class Plain(FailureTest):
    program = FIXTURES / "e2e_failures"

    def test_timeout(self):
        self.check("Hangs", "timeout", "timeout", TIMEOUT, "timeout", ("-timeout=1",))

    def test_memory_growth(self):
        flags = ("-rss_limit_mb=120",)
        self.check("Grows", "out-of-memory", "out of memory", OUT_OF_MEMORY, "oom", flags, False)


class Sanitized(Plain):
    program = FIXTURES / "e2e_failures_sanitized"

    # libFuzzer sees allocations only through a sanitizer.
    def test_huge_allocation(self):
        self.check("AllocatesTooMuch", "out-of-memory", "out of memory", OUT_OF_MEMORY, "oom")


class ForkMode(FuzzerTest):
    program = FIXTURES / "e2e_failures_sanitized"

    def test_hunt_stops_for_a_timeout(self):
        [failure] = self.hunt("--property=Hangs", "-fork=1", "-timeout=1")
        self.assertEqual((failure["kind"], values(failure)["n"]), ("timeout", "5"))

    def test_hunt_stops_when_memory_runs_out(self):
        [failure] = self.hunt("--property=AllocatesTooMuch", "-fork=1")
        self.assertEqual((failure["kind"], values(failure)["n"]), ("out-of-memory", "5"))


if __name__ == "__main__":
    unittest.main()
