"""Free-running threads under ThreadSanitizer."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import FuzzerTest, bug_id, build_project, command_after, marked_line, values

PROJECT = Path(__file__).resolve().parent / "projects" / "threads"
SHRUNK = "{.threads = {{Pay{.amount = 100}}, {Pay{.amount = 100}}}}"


class ThreadSanitizer(FuzzerTest):
    @classmethod
    def setUpClass(cls):
        build = tempfile.TemporaryDirectory(prefix="confute-")
        cls.addClassCleanup(build.cleanup)
        build_project(str(PROJECT), Path(build.name))
        cls.program = Path(build.name) / "accounts"
        # Older runtimes die before main where the kernel randomizes more bits of an address.
        start = subprocess.run([cls.program, "--list"], capture_output=True, text=True)
        if start.returncode != 0 and ("FATAL: ThreadSanitizer" in start.stderr or not start.stderr):
            raise unittest.SkipTest(f"ThreadSanitizer cannot run on this kernel: {start.stderr}")

    def test_a_race_is_found_and_shrunk(self):
        [failure] = self.hunt("--property=Unlocked", "-max_total_time=60")
        self.assertEqual(failure["message"], "ThreadSanitizer found a data race")
        self.assertEqual(failure["location"], marked_line(str(PROJECT / "accounts.cc"), "race"))
        self.assertEqual(values(failure), {"program": SHRUNK})

    def test_a_plain_run_stops_at_a_race(self):
        log = self.fuzzer("--property=Unlocked", "-max_total_time=60", code=77).err
        self.assertIn("WARNING: ThreadSanitizer: data race", log)
        self.assertTrue(bug_id(log))
        self.assertIn(SHRUNK, self.shell(command_after("To shrink and explain it:", log)).out)

    def test_feedback_raises_no_false_alarm(self):
        for mode in (("-runs=20000", "-use_value_profile=1"), ("--check=2000",)):
            log = self.fuzzer("--property=Locked", *mode).err
            self.assertNotIn("ThreadSanitizer", log)

    def test_a_deadlock_is_reported(self):
        log = self.fuzzer("--property=Stuck", "-max_total_time=60", code=77).err
        self.assertIn("Stuck failed: deadlock", log)


if __name__ == "__main__":
    unittest.main()
