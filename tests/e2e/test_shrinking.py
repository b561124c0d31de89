"""What shrinking and explaining promise of real processes: other bugs, chance, state and time."""

import os
import signal
import subprocess
import unittest

from harness import (
    FIXTURES,
    FuzzerTest,
    bug_id,
    command_after,
    free_names,
    marked_line,
    values,
    wait_until,
)

SOURCE = "targets/cases.cc"


class CasesTest(FuzzerTest):
    program = FIXTURES / "e2e_cases"


class OtherFailures(CasesTest):
    def test_odd_and_even_are_two_failures(self):
        failures = self.hunt("--property=OddAndEven")
        self.assertEqual(
            [(each["location"], values(each), free_names(each)) for each in failures],
            [
                (marked_line(SOURCE, "even"), {"a": "0"}, []),
                (marked_line(SOURCE, "odd"), {"a": "1"}, []),
            ],
        )
        self.assertIn("There are 2 different failures.", self.last.out)

    def test_callers_of_a_helper_that_aborts_are_different_failures(self):
        failures = self.shrink(self.write("input", b"\x40"), "--property=DiesTwice")
        self.assertEqual([values(failure) for failure in failures], [{"a": "2"}, {"a": "1"}])

    def test_use_after_free_does_not_slip_to_an_abort(self):
        self.program = FIXTURES / "e2e_failures_sanitized"
        use, abort = self.shrink(self.write("input", b"\xff" * 40), "--property=TwoCrashes")
        self.assertEqual((use["kind"], values(use)), ("asan", {"items": "{0, 0, 0}"}))
        self.assertEqual(use["location"], marked_line("targets/failures.cc", "TwoCrashes use"))
        self.assertEqual((abort["kind"], values(abort)), ("abort", {"items": "{0}"}))
        self.assertEqual(abort["location"], marked_line("targets/failures.cc", "TwoCrashes abort"))
        self.assertEqual((use["inputs"], abort["inputs"]), (["input"], []))

    def test_minimize_crash_keeps_to_the_same_bug(self):
        name = "--property=TwoChecks"
        original = self.fuzzer(name, self.write("input", b"\x7f" * 200), code=77).err
        self.assertIn(marked_line(SOURCE, "two large"), original)
        self.fuzzer(name, "-minimize_crash=1", "-runs=1000", "-exact_artifact_path=small", "input")
        smaller = self.fuzzer(name, "small", code=77).err
        self.assertIn("items = {1000, 1000},", smaller)
        self.assertEqual(bug_id(smaller), bug_id(original))
        self.assertEqual(self.read("input"), b"\x7f" * 200)


class UnreliableProperties(CasesTest):
    def test_flaky_failure_shrinks_and_has_its_rate_reported(self):
        [failure] = self.hunt("--property=Flaky")
        self.assertEqual(values(failure), {"items": "{0, 1, 2}"})
        self.assertLess(0, failure["failed_runs"])
        self.assertLess(failure["failed_runs"], failure["runs"])
        self.assertIn("failed in {failed_runs} of {runs} runs".format(**failure), self.last.out)

    def test_state_does_not_make_a_passing_case_look_smaller(self):
        [failure] = self.shrink(self.write("input", b"\x7f" * 4), "--property=StaysBroken")
        self.assertEqual((values(failure), free_names(failure)), ({"n": "100"}, []))

    def test_state_does_not_invent_a_second_failure(self):
        [failure] = self.shrink(self.write("input", b"\x7f" * 4), "--property=WearsOut")
        self.assertEqual(failure["location"], marked_line(SOURCE, "WearsOut"))
        self.assertEqual(values(failure), {"n": "100"})

    def test_hunt_reports_a_failure_that_only_the_fuzzer_saw(self):
        [failure] = self.hunt("--property=FailsLate")
        self.assertEqual(failure["location"], marked_line(SOURCE, "FailsLate"))
        self.assertFalse(failure["reproducible"])
        self.assertEqual(self.read(failure["file"]), self.read(*self.files("crash-*")))
        self.assertIn("in this way during the search but not in a fresh process", self.last.out)
        self.assertNotIn("CONFUTE_REGRESSION", self.last.out)


class StoppingEarly(CasesTest):
    def setUp(self):
        super().setUp()
        self.write("input", bytes(range(256)) * 4)
        self.arguments = ("--property=Slow", "--shrink=input", "--json=report.json")

    def assert_best_case_is_saved(self, report: str) -> bytes:
        self.assertIn("may not be minimal", report)
        [failure] = self.failures()
        self.assertFalse(failure["finished"])
        again = self.fuzzer("--property=Slow", failure["file"], code=77)
        self.assertEqual(bug_id(again.err), failure["id"])
        return self.read(failure["file"])

    def test_ctrl_c(self):
        process = self.start(self.command(*self.arguments))
        self.assertTrue(wait_until(lambda: self.files("shrinking")))
        # A terminal signals the whole group.
        os.killpg(process.pid, signal.SIGINT)
        saved = self.assert_best_case_is_saved(self.finish(process, 0).out)
        self.assertLess(len(saved), len(self.read("input")))

    def test_spent_budget(self):
        self.assert_best_case_is_saved(self.fuzzer(*self.arguments, "--shrink_time=0.3").out)

    def test_ctrl_c_while_fuzzing(self):
        self.write("corpus/seed", b"")
        process = self.start(self.command("--property=Passes", "--hunt", "corpus"))
        self.assertTrue(wait_until(lambda: len(self.files("corpus/*")) > 1))
        os.killpg(process.pid, signal.SIGINT)
        result = self.finish(process, 0)
        self.assertRegex(result.out, "^The hunt in Passes was interrupted, with nothing found so far.\n")
        self.assertEqual(self.files("crash-*"), [])


class EarlyCases(CasesTest):
    def start_long_search(self, mode: str) -> tuple[subprocess.Popen, str]:
        """Returns once a case is shown, with the file that holds it."""
        self.write("input", (1_500_000_000).to_bytes(4, "little"))
        flags = ("--property=Worsens", mode, "--shrink_time=1000", "--json=report.json")
        with open(self.folder / "log", "wb") as log:
            process = self.start(self.command(*flags), stderr=log)
        self.assertTrue(wait_until(lambda: b"To run it:" in self.read("log")))
        shown = self.read("log").decode().partition("the simplest case so far")[2]
        self.assertRegex(shown, r"Worsens failed: (.*\n)+Worsens\(\n    x = 1000000000,\n\)")
        command = command_after("To run it:", shown)
        self.assertIn("x = 1000000000,", self.shell(command, code=77).err)
        return process, command.split()[-1]

    def test_case_is_shown_while_the_search_goes_on(self):
        for mode, code in (("--shrink=input", 0), ("--hunt", 1), ("--check=1000", 1)):
            with self.subTest(mode):
                self.setUp()
                process, file = self.start_long_search(mode)
                os.killpg(process.pid, signal.SIGINT)
                self.assertNotIn("so far", self.finish(process, code).out)
                self.assertEqual([failure["file"] for failure in self.failures()], [file])
                self.assertEqual(self.files("shrunk-*"), [file])

    def improve(self) -> str:
        """Returns the file of the case that was shown first."""
        process, file = self.start_long_search("--shrink=input")
        self.early_input = self.read(file)
        self.write("seen", b"")
        self.assertTrue(wait_until(lambda: self.files("shrinking")))
        os.killpg(process.pid, signal.SIGINT)
        self.finish(process, 0)
        return file

    def test_simpler_case_replaces_only_a_file_of_this_run(self):
        file = self.improve()
        self.assertNotIn(file, self.files())
        self.assertEqual(self.files("shrunk-*"), [self.failures()[0]["file"]])
        self.setUp()
        self.write(file, self.early_input)
        self.assertEqual(self.improve(), file)
        self.assertEqual(self.files("shrunk-*"), sorted([file, self.failures()[0]["file"]]))


class Searching(CasesTest):
    def shrink_scattered(self, file: str, *arguments: str) -> dict:
        [failure] = self.shrink(file, "--property=Scattered", *arguments)
        self.assertEqual(values(failure), {"x": "41"})
        return failure

    def setUp(self):
        super().setUp()
        self.write("input", (97 * 9001 + 41).to_bytes(4, "little"))

    def test_one_job_and_a_seed_repeat_exactly(self):
        first = self.shrink_scattered("input"), self.last.out
        self.assertEqual((self.shrink_scattered("input"), self.last.out), first)

    def test_two_jobs(self):
        self.assertTrue(self.shrink_scattered("input", "--jobs=2")["finished"])

    def test_shrunk_file_shrinks_to_itself(self):
        file = self.shrink_scattered("input")["file"]
        failure = self.shrink_scattered(file)
        self.assertEqual((failure["file"], failure["shrink_calls"]), (file, 0))


class Reports(CasesTest):
    def test_suspicious_lines_name_the_guilty_branch(self):
        [failure] = self.hunt("--property=Prices")
        self.assertEqual(values(failure), {"count": "51"})
        guilty = marked_line(SOURCE, "guilty")
        lines = [f"{os.path.basename(f['file'])}:{f['line']}" for f in failure["suspicious_lines"]]
        self.assertEqual(lines, [guilty])
        self.assertIn(f"by no passing one:\n    {guilty} in Price\n", self.last.out)

    def test_null_pointer_operand(self):
        [failure] = self.hunt("--property=NullPointer")
        self.assertIn("left  = nullptr\nright = nullptr", failure["message"])

    def test_null_text_operand(self):
        [failure] = self.hunt("--property=NullText")
        self.assertRegex(failure["message"], "left  = nullptr\nright = .+")


if __name__ == "__main__":
    unittest.main()
