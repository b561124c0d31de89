"""No verdict is false, and every run ends, whatever a property does to its process."""

import json
import os
import signal
import unittest

from harness import FIXTURES, FuzzerTest, live_processes, marked_line, values, wait_until

CRASH = 77
TIMEOUT = 70


class Hazards(FuzzerTest):
    program = FIXTURES / "e2e_hazards"

    def assert_saved(self, name: str, artifact: str, code: int, *flags: str) -> None:
        log = self.fuzzer(f"--property={name}", "-runs=10000", *flags, code=code).err
        self.assertIn(f"{name} failed: ", log)
        [file] = self.files(f"{artifact}-*")
        self.assertIn(f"Test unit written to {file}", log.replace("./", ""))
        self.assertGreaterEqual(self.read(file)[0], 200)

    def exhaust(self, name: str, *flags: str, code: int = 0) -> dict:
        flags = (f"--property={name}", "--exhaust", "--json=report.json", *flags)
        self.last = self.fuzzer(*flags, code=code)
        return json.loads(self.read("report.json"))


class EveryRunEnds(Hazards):
    def test_plain_run_saves_a_hang(self):
        for name in ("TakesTheTimer", "BlocksSignals"):
            with self.subTest(name):
                self.setUp()
                self.assert_saved(name, "timeout", TIMEOUT, "-timeout=1")

    def test_hunt_reports_a_hang(self):
        for name in ("TakesTheTimer", "StopsItself", "BecomesASleeper"):
            with self.subTest(name):
                [failure] = self.hunt(f"--property={name}", "-timeout=1", "--shrink_time=0")
                self.assertEqual(failure["kind"], "timeout")
                self.assertGreaterEqual(int(values(failure)["n"]), 200)

    def test_every_abrupt_end_is_saved_and_shrunk(self):
        for name, message in {
            "EndsItsThread": "pthread_exit",
            "ExitsQuietly": "exit(0)",
            "RaisesTerm": "SIGTERM",
            "RaisesUser": "SIGUSR1",
            "RaisesAlarm": "SIGALRM",
            "BreaksAPipe": "SIGPIPE",
            "IgnoresAborts": "check n < 200",
            "FreesTwice": "abort",
        }.items():
            with self.subTest(name):
                self.setUp()
                self.assert_saved(name, "crash", CRASH)
                [failure] = self.hunt(f"--property={name}")
                self.assertIn(message, failure["message"])
                self.assertEqual(values(failure), {"n": "200"})

    def test_hunt_saves_an_input_that_libfuzzer_cannot(self):
        [failure] = self.hunt("--property=KillsItself")
        self.assertEqual(values(failure), {"n": "200"})
        self.assertEqual(failure["inputs"], self.files("crash-*"))

    def test_daemon_ends_with_the_run(self):
        self.fuzzer("--property=LeavesADaemon", "--exhaust")
        self.assertFalse(os.path.exists(f"/proc/{self.read('daemon').decode()}"))

    def test_jumps_out_of_loops(self):
        [failure] = self.hunt("--property=JumpsOutOfLoops")
        self.assertEqual(failure["message"].splitlines()[0], "check n != 200")
        self.assertEqual(list(values(failure).values()), ["200"])

    def test_failed_assumptions_drop_the_case(self):
        for name in ("AssumesInNoexcept", "AssumesPastCatchAll"):
            with self.subTest(name):
                hunt = self.fuzzer(f"--property={name}", "--hunt", "-runs=3000")
                self.assertIn("No failure", hunt.out)
                check = self.fuzzer(f"--property={name}", "--check=50")
                self.assertRegex(check.out, r"passed 50 random cases \(\d+ more rejected")


class DeadFuzzer(Hazards):
    def start_hunt(self, *flags: str):
        process = self.start(self.command("--property=Passes", "--hunt", "corpus", *flags))
        self.assertTrue(wait_until(lambda: self.files("corpus/*")))
        [fuzzer] = set(live_processes(process.pid)) - {process.pid}
        return process, fuzzer

    def setUp(self) -> None:
        super().setUp()
        (self.folder / "corpus").mkdir()

    def test_signal_from_outside_is_no_pass(self):
        for number in (signal.SIGTERM, signal.SIGUSR1):
            for flags in ((), ("--keep_going",)):
                with self.subTest((number, flags)):
                    self.setUp()
                    process, fuzzer = self.start_hunt(*flags)
                    os.kill(fuzzer, number)
                    result = self.finish(process, 2)
                    self.assertIn(f"libFuzzer was ended by signal {number:d}", result.err)
                    self.assertEqual(result.out, "")

    def test_interrupt_is_no_pass(self):
        process, _ = self.start_hunt()
        process.terminate()
        self.assertRegex(self.finish(process, 0).out, r"^The hunt in Passes was interrupted")

    def test_exit_from_another_thread_is_no_pass(self):
        process = self.start(self.command("--property=ExitsOnAnotherThread", "--hunt"))
        out, _ = process.communicate()
        # It is the case's failure if one is running just then.
        self.assertIn(process.returncode, (1, 2))
        self.assertNotIn(b"No failure", out)


class Proofs(Hazards):
    def test_check_in_a_child_fails_the_case(self):
        for name in ("ChecksInChild", "ChecksInUnawaitedChild"):
            with self.subTest(name):
                self.setUp()
                self.assert_saved(name, "crash", CRASH)
                [failure] = self.exhaust(name, code=1)["failures"]
                self.assertEqual(values(failure), {"n": "200"})
        [failure] = self.hunt("--property=ChecksInChild")
        self.assertEqual(failure["location"], marked_line("targets/hazards.cc", "child"))

    def test_case_that_fails_only_in_a_fresh_process(self):
        [failure] = self.exhaust("ForgetsToInitialize", code=1)["failures"]
        self.assertEqual((values(failure), failure["reproducible"]), ({"n": "200"}, True))

    def test_no_proof_where_a_failure_could_go_unseen(self):
        for name, reason in {
            "ExpectsDeath": "a child process crashed",
            "LeavesAThread": "a thread outlives its case",
            "LeavesADaemon": "a child process outlives its case",
            "AsksAHelper": "a process that a fixture started",
        }.items():
            with self.subTest(name):
                report = self.exhaust(name)
                self.assertEqual((report["finished"], report["ended_by"]), (False, "unverified"))
                self.assertIn(f"no proof: {reason}", self.last.out)

    def test_correct_use_of_children_passes(self):
        self.assertTrue(self.exhaust("WaitsForAllChildren")["finished"])
        for name in ("WaitsForAllChildren", "ExpectsDeath"):
            self.assertIn("No failure", self.fuzzer(f"--property={name}", "--hunt", "-runs=50").out)
        self.assertEqual(self.files("crash-*"), [])


if __name__ == "__main__":
    unittest.main()
