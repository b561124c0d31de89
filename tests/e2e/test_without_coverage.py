"""--check and --exhaust, and GoogleTest's expectations in a fuzzer."""

import json
import signal
import unittest
from typing import Any

from harness import FIXTURES, FuzzerTest, free_names, marked_line, values

SOURCE = "targets/trials.cc"


class Trials(FuzzerTest):
    program = FIXTURES / "e2e_trials"

    def trial(self, name: str, *arguments: str, code: int = 0) -> dict[str, Any]:
        self.last = self.fuzzer(f"--property={name}", "--json=report.json", *arguments, code=code)
        return json.loads(self.read("report.json"))

    def failure(self, name: str, *arguments: str) -> dict[str, Any]:
        [failure] = self.trial(name, *arguments, code=1)["failures"]
        return failure

    def test_check_runs_the_number_of_cases_asked_for(self):
        report = self.trial("Triangle", "--check=500")
        self.assertEqual((report["passed"], report["ended_by"]), (500, "case-limit"))
        self.assertGreater(report["rejected"], 0)
        self.assertEqual(self.trial("Triangle", "--check=500"), report)
        self.assertEqual(self.files(), ["report.json"])

    def test_check_shrinks_explains_and_saves_a_failure(self):
        failure = self.failure("Expects", "--check=1000", "--out=out")
        self.assertEqual(values(failure), {"items": "{0, 0}", "other": "0"})
        self.assertIn("other", free_names(failure))
        self.assertEqual(failure["location"], marked_line(SOURCE, "expect"))
        self.assertEqual(self.files("out/*"), [*failure["inputs"], failure["file"]])
        log = self.fuzzer("--property=Expects", failure["file"], code=77).err
        self.assertIn(f"DEDUP_TOKEN: {failure['id']}", log)

    def test_check_brings_edge_values_together(self):
        self.assertEqual(values(self.failure("Edges", "--check=200000"))["y"], "-1")

    def test_check_stops_a_hang(self):
        self.assertEqual(self.failure("Hangs", "--check=100", "-timeout=1")["kind"], "timeout")

    def test_failure_that_needs_earlier_cases_is_still_a_failure(self):
        self.assertFalse(self.failure("Remembers", "--check=1000")["reproducible"])

    def test_files_are_replayed_first(self):
        self.write("corpus/magic", b"abcd")
        self.assertEqual(self.failure("Magic", "--check=1", "corpus")["inputs"], ["corpus/magic"])

    def test_seeds_are_tried_first(self):
        self.assertEqual(values(self.failure("Seeded", "--check=1")), {"word": '"open sesame"'})

    def test_too_many_rejections_are_an_error(self):
        for name, command, message in [
            ("NeverValid", "--check=10", "rejected all 2000 cases, the last because gen::Filter"),
            ("NeverValid", "--exhaust", "rejected all 10 cases"),
            ("RarelyValid", "--check=100000", "CONFUTE_ASSUME(x == 9 && y == -5) was false"),
        ]:
            with self.subTest(name=name, command=command):
                self.assertIn(message, self.fuzzer(f"--property={name}", command, code=2).err)

    def test_exhaust_proves_a_property_even_with_its_last_allowed_run(self):
        report = self.trial("Triangle", "--exhaust", "-runs=55")
        self.assertEqual((report["finished"], report["passed"], report["rejected"]), (True, 45, 10))
        self.assertIn("proved", self.last.out)

    def test_exhaust_skips_duplicates_and_proves_over_an_enum(self):
        report = self.trial("Picks", "--exhaust")
        # The set of both answers is drawn in two orders.
        self.assertEqual((report["finished"], report["passed"], report["rejected"]), (True, 320, 0))
        self.assertTrue(self.last.out.endswith("proved over its domain.\n"))

    def test_exhaust_says_when_it_did_not_finish(self):
        for name, limit, end in [
            ("Triangle", "-runs=54", "case-limit"),
            ("Holds", "-max_total_time=1", "time-limit"),
        ]:
            report = self.trial(name, "--exhaust", limit)
            self.assertEqual((report["finished"], report["ended_by"]), (False, end))
            self.assertNotIn("proved", self.last.out)

    def test_exhaust_reports_after_an_interrupt(self):
        process = self.start(self.command("--property=Holds", "--exhaust", "-runs=-1"))
        self.assertIn(b"cases passed", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.assertIn("incomplete: it was interrupted", self.finish(process, 0).out)

    def test_exhaust_finds_a_lone_small_case_among_wide_numbers(self):
        self.assertEqual(values(self.failure("Corner", "--exhaust")), {"x": "37", "y": "-19"})

    def test_failing_regression_is_in_the_json_of_every_command(self):
        for command in ("--hunt", "--check=1", "--exhaust"):
            with self.subTest(command):
                self.write("report.json", b"")
                failure = self.failure("Regresses", command)
                self.assertEqual(failure["failed_regression"], marked_line(SOURCE, "regression"))

    def test_fuzzer_hears_a_failed_assertion(self):
        self.assertEqual(values(self.failure("Magic", "--hunt")), {"x": str(0x64636261)})


if __name__ == "__main__":
    unittest.main()
