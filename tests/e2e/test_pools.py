"""Threads that a static constructor, a fixture or a harness's set-up starts are in every worker."""

import os
import subprocess
import unittest

from harness import FIXTURES, FuzzerTest, marked_line, values

WITH_STATIC_POOL = {**os.environ, "STATIC_POOL": "1"}


class Fuzzer(FuzzerTest):
    program = FIXTURES / "e2e_pools"

    def test_correct_code_passes(self):
        for mode in ("-runs=100", "--hunt", "--check=100"):
            with self.subTest(mode):
                self.fuzzer("--property=Echoes", mode, "-runs=100")

    def test_bug_is_shrunk(self):
        for name, environment in {"Aborts": os.environ, "UsesStaticPool": WITH_STATIC_POOL}.items():
            for mode in (("--hunt",), ("--exhaust",), ("--hunt", "--keep_going", "-runs=50")):
                with self.subTest((name, mode)):
                    flags = (f"--property={name}", "--json=report.json", *mode)
                    self.fuzzer(*flags, code=1, env=environment)
                    [failure] = self.failures()
                    self.assertEqual(values(failure), {"n": "200"})
                    self.assertEqual(failure["location"], marked_line("targets/pools.cc", "abort"))

    def test_corpus_commands(self):
        self.write("in/one", b"\x01\0\0\0")
        self.assertIn("After:  1 input", self.fuzzer("--property=Echoes", "--reduce=in", "--out=o").out)

    def test_start_that_cannot_be_repeated_is_named(self):
        error = self.fuzzer("--property=StartsOnlyOnce", "--check=1", code=2).err
        self.assertIn("each worker repeats its start, and one ended there with exit(3)", error)


class Adopted(FuzzerTest):
    program = FIXTURES / "e2e_pool_harness"

    def test_triage(self):
        self.write("in/bad", b"Bxx")
        self.write("in/good", b"ok")
        out = self.fuzzer("--triage=in", "--out=out", "--json=report.json").out
        [failure] = self.failures()
        self.assertEqual((failure["kind"], self.read(failure["file"])), ("abort", b"B"))
        self.assertIn("1 passing", out)

    def test_report_outlasts_a_start_that_silences_the_output(self):
        silent = {**os.environ, "SILENT": "1"}
        self.write("bad", b"Bxx")
        self.assertIn('data = "B"', self.fuzzer("--shrink=bad", env=silent).out)
        self.assertIn('data = "B"', self.fuzzer("--hunt", code=1, env=silent).out)
        self.assertIn('data = "Bxx"', self.fuzzer("bad", code=77, env=silent).err)
        self.assertIn("cannot read none", self.fuzzer("--shrink=none", code=2, env=silent).err)

    def test_hunt_shows_the_start_once(self):
        [failure] = self.hunt()
        self.assertEqual(self.read(failure["file"]), b"B")
        self.assertEqual(self.last.out.count("starting the pool"), 1)


class UnitTests(FuzzerTest):
    program = FIXTURES / "e2e_pools_test"

    def test_workers_run_no_other_test(self):
        tests = "--gtest_filter=Pools.*:*.Echoes:*.Aborts"
        out = self.fuzzer(tests, "-runs=200", "--out=out", code=1).out
        self.assertIn("[  PASSED  ] 3 tests.", out)
        self.assertIn("n = 200,", out)
        self.assertEqual(self.read("earlier"), b"ran\n")

    def test_captured_values_may_differ_in_a_worker(self):
        out = self.fuzzer("--gtest_filter=Input.*", stdin=subprocess.DEVNULL).out
        self.assertIn("no proof: the program has threads", out)
        self.write("limit", b"1")
        with open(self.folder / "limit") as limit:
            out = self.fuzzer("--gtest_filter=Input.*", stdin=limit, code=1).out
        self.assertIn("repeats its start, which reads standard input", out)


if __name__ == "__main__":
    unittest.main()
