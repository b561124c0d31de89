"""Properties as GoogleTest cases, with clang and sanitizers."""

import os
import unittest

from harness import FIXTURES, FuzzerTest, marked_line

SOURCE = "targets/trials.cc"


class WithClang(FuzzerTest):
    program = FIXTURES / "e2e_trials_test"

    def gtest(self, name: str, *arguments: str, code: int = 0, **variables: str) -> str:
        command = [str(self.program), f"--gtest_filter={name}", "--out=out", *arguments]
        environment = {**os.environ, "CONFUTE_SEED": "1", **variables}
        self.last = self.finish(self.start(command, env=environment), code)
        return self.last.out

    def test_passing_properties_run_beside_ordinary_tests(self):
        out = self.gtest("Ordinary.*:Confute.Holds:Confute.Triangle", "-runs=300")
        self.assertIn("[  PASSED  ] 3 tests.", out)
        self.assertIn("Holds passed 300 random cases (seed 1).", out)
        self.assertEqual(self.files(), [])

    def test_each_kind_of_failure_is_shrunk_and_located(self):
        out = self.gtest("*.Expects:*.Throws:*.Crashes:*.Triangle", "-runs=300", code=1)
        for headline, mark, value in [
            ("Expects failed: expectation", "expect", "items = {0, 0},"),
            ("Throws failed: uncaught std::out_of_range", "throw", "x = 100,"),
            ("Crashes failed: abort", "abort", "x = 42,"),
        ]:
            self.assertIn(f"{headline} at {marked_line(SOURCE, mark)}\n", out)
            self.assertIn(value, out)
        self.assertIn("other = 0,  // or any other generated value", out)
        self.assertIn("too many", out)
        self.assertIn("[  PASSED  ] 1 test.", out)

    def test_failure_is_saved_and_tried_first(self):
        self.gtest("*.Crashes", "-runs=0")
        self.gtest("*.Crashes", code=1)
        [saved] = self.files("out/Crashes/*")
        self.assertIn("x = 42,", self.gtest("*.Crashes", "-runs=0", code=1))
        self.assertEqual(self.files("out/Crashes/*"), [saved])

    def test_corpus_and_regressions_are_replayed(self):
        out = self.gtest("*.Magic:*.Regresses", "-runs=0", code=1)
        self.assertIn(f"x = {0x64636261},", out)
        self.assertIn(f"The regression at {marked_line(SOURCE, 'regression')} still fails.", out)

    def test_seeds_are_tried(self):
        self.assertIn('word = "open sesame",', self.gtest("*.Seeded", "-runs=0", code=1))

    def test_fixture_lives_once_and_only_during_its_test(self):
        out = self.gtest("*.Shares", "-runs=100")
        self.assertRegex(out, r"RUN .*\ntable made\ntable gone\nShares passed 100 ")

    def test_flags_win_over_the_environment(self):
        self.assertIn("20 random cases (seed 1)", self.gtest("*.Holds", CONFUTE_RUNS="20"))
        out = self.gtest("*.Holds", "--check=30", "-seed=5", CONFUTE_RUNS="20")
        self.assertIn("30 random cases (seed 5)", out)
        self.assertIn("passed all 45 cases", self.gtest("*.Triangle", "--exhaust"))

    def test_errors_fail_the_test_and_name_their_cause(self):
        out = self.gtest("*.Holds", code=1, CONFUTE_RUNS="many")
        self.assertIn("CONFUTE_RUNS is wrong", out)
        self.assertIn("rejected all", self.gtest("*.NeverValid", code=1))
        self.assertIn("does not take --shrink", self.gtest("*.Holds", "--shrink=x", code=1))


if __name__ == "__main__":
    unittest.main()
