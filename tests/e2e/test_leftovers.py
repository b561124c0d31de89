"""Files that a body leaves behind, or that two jobs share, change no verdict."""

import unittest

from harness import FIXTURES, Failure, FuzzerTest, values

BUG = "check text.size() < 3"


class Leftovers(FuzzerTest):
    program = FIXTURES / "e2e_leftovers"

    def assert_shrunk(self, failures: list[Failure], message: str = BUG) -> None:
        [failure] = failures
        self.assertIn(message, failure["message"])
        self.assertEqual(values(failure), {"text": '"000"'})
        self.assertEqual(self.files("db.lock") + self.files("in.*") + self.files("data/lock"), [])

    def test_hunt(self) -> None:
        self.assert_shrunk(self.hunt("--property=Locks"))
        self.assert_shrunk(self.hunt("--property=LooksFirst", "--jobs=2"))

    def test_hunt_past_failures(self) -> None:
        self.assert_shrunk(self.hunt("--property=Locks", "--keep_going", "-runs=300"))
        self.assertNotEqual(self.files("crash-*"), [])

    def test_check(self) -> None:
        self.fuzzer("--property=Locks", "--check=1000", "--json=report.json", code=1)
        self.assert_shrunk(self.failures())

    def test_shrink_after_a_plain_run(self) -> None:
        self.write("data/kept", b"")
        self.fuzzer("--property=CrashesInFolder", code=77)
        [crash] = self.files("crash-*")
        self.assert_shrunk(self.shrink(crash, "--property=CrashesInFolder"), "abort")
        self.assertEqual(self.files("data/*"), ["data/kept"])

    def test_timeout(self) -> None:
        [failure] = self.hunt("--property=Hangs", "-timeout=1", "--shrink_time=0")
        self.assertEqual(failure["kind"], "timeout")
        self.assertEqual(self.files("db.lock"), [])

    def test_output_and_the_files_of_others_stay(self) -> None:
        self.write("old", b"old")
        self.write("precious", b"precious")
        self.hunt("--property=TouchesOthers")
        self.assertEqual(self.read("old"), b"old")
        self.assertEqual(self.read("moved"), b"precious")
        self.assertEqual(self.read("replaced"), b"theirs\n")
        self.assertGreater(self.read("log").count(b"ran"), 1)

    def test_the_only_copy_of_an_older_file_stays(self) -> None:
        for name, copy in {"Replaces": "data", "MovesAside": "work/data"}.items():
            for command, code in (("-runs=1", 77), ("--hunt", 1), ("--check=1", 1)):
                with self.subTest((name, command)):
                    self.setUp()
                    self.write("data", b"precious")
                    self.fuzzer(f"--property={name}", command, code=code)
                    self.assertEqual(self.read(copy), b"precious")

    def test_a_failure_is_reported_though_its_replay_fails_otherwise(self) -> None:
        for command in (["--hunt"], ["--check=1000"], ["--hunt", "--keep_going", "-runs=100"]):
            flags = ("--property=LocksByShell", "--shrink_time=0", "--json=report.json")
            self.fuzzer(*flags, *command, code=1)
            self.assertIn(BUG, [failure["message"].split("\n")[0] for failure in self.failures()])
            (self.folder / "lock").rmdir()

    def test_jobs_that_disturb_each_other(self) -> None:
        for byte in range(122, 134):
            self.write(f"inputs/{byte}", bytes([byte]))
        for name in ("SharesFile", "SharesUnseenLock"):
            result = self.fuzzer(f"--property={name}", "--triage=inputs", "--jobs=4")
            self.assertIn("6 failing with 1 bug, 6 passing, 0 flaky", result.out)


if __name__ == "__main__":
    unittest.main()
