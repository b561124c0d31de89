"""What ClusterFuzz asks of a fuzzer: logs that tell bugs apart, and libFuzzer's other modes."""

import os
import random
import re
import struct
import unittest

from harness import FIXTURES, FuzzerTest, bug_id

# Each of these changes a crash's type or state if a log holds it as it is.
MISLEADING = [
    "ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1",
    "MemorySanitizer: x",
    "libFuzzer: out-of-memory (",
    "x.cc: panic: y",
    "ASSERTION FAILED: z",
    "Sanitizer CHECK failed: a b",
    'a.py", line 3',
    "Vector of size 3 at index 2",
    "GPU process exited unexpectedly",
    "Test unit written to nowhere",
]
FIRST_CHECK, SECOND_CHECK, EXCEPTION, FALSE, FALSE_AGAIN, USE_AFTER_FREE, OVERFLOW = range(1, 8)


def case(how, text="plain"):
    content = text.encode()
    return bytes([how, 255]) + struct.pack("<I", len(content)) + content + content


class Services(FuzzerTest):
    program = FIXTURES / "e2e_failures_sanitized"

    def echoes(self, *arguments, code=0):
        environment = {**os.environ, "UBSAN_OPTIONS": "print_stacktrace=1"}
        return self.fuzzer("--property=Echoes", *arguments, code=code, env=environment).err

    def reproduce(self, how, text="plain"):
        code = 1 if how >= USE_AFTER_FREE else 77
        return self.echoes("-runs=100", self.write("case", case(how, text)), code=code)

    def state(self, how, text="plain"):
        [state] = re.findall(r"^ASSERTION FAILED: (.*)", self.reproduce(how, text), re.MULTILINE)
        return state

    def test_each_check_has_one_state_of_its_own(self):
        states = [self.state(how) for how in (FIRST_CHECK, SECOND_CHECK, FALSE, FALSE_AGAIN)]
        self.assertEqual(len(set(states)), 4)
        self.assertRegex(states[0], r"^FuzzerHash=[a-z]+ how != 1$")
        self.assertEqual(self.state(SECOND_CHECK, "12345 other"), states[1])

    def test_no_frame_of_ours_that_would_count_precedes_the_users(self):
        for how in (FIRST_CHECK, EXCEPTION, USE_AFTER_FREE, OVERFLOW):
            log = self.reproduce(how)
            frames = re.findall(r"^ +#\d+ 0x\w+ in (.*)", log.partition("ConfuteBody")[0], re.M)
            ours = [frame for frame in frames if frame.startswith("confute::")]
            self.assertEqual([frame for frame in ours if "assert" not in frame], [])
            self.assertIn("Echoes_Property::ConfuteBody", log)

    def test_a_sanitizers_report_gets_no_state_line(self):
        log = self.reproduce(USE_AFTER_FREE)
        self.assertIn("ERROR: AddressSanitizer: heap-use-after-free", log)
        self.assertNotIn("ASSERTION FAILED", log)

    def test_values_cannot_pose_as_reports(self):
        for how in (SECOND_CHECK, EXCEPTION, OVERFLOW):
            log = self.reproduce(how, "\n".join(["", *MISLEADING]))
            self.assertIn("heap-buffer-overflow", log)
            self.assertEqual([phrase for phrase in MISLEADING if phrase in log], [])

    def test_minimizing_and_cleansing_keep_a_crash(self):
        original = self.write("crash", case(SECOND_CHECK, "a long and secret text"))
        bug = bug_id(self.echoes(original, code=77))
        for flag in ("-minimize_crash=1", "-cleanse_crash=1"):
            self.echoes(flag, "-runs=1000", "-exact_artifact_path=result", original)
            self.assertNotIn(b"secret", self.read("result"))
            self.assertEqual(bug_id(self.echoes("result", code=77)), bug)

    def test_foreign_files_merge(self):
        rng = random.Random(1)
        for number in range(30):
            self.write(f"foreign/{number}", b"\x80" + rng.randbytes(rng.choice([0, 9, 70_000])))
        self.write("foreign/crash", case(FALSE))
        (self.folder / "merged").mkdir()
        self.echoes("-merge=1", "-use_value_profile=1", "merged", "foreign")
        self.assertTrue(self.files("merged/*"))
        self.assertNotIn(case(FALSE), [self.read(file) for file in self.files("merged/*")])

    def test_any_limit_on_length_works(self):
        for limit in (1, 2, 7, 9999):
            self.fuzzer("--property=Check", f"-max_len={limit}", "-len_control=0", code=77)

    def test_children_of_fork_and_jobs_find_the_bug(self):
        log = self.fuzzer("--property=Check", "-fork=2", "-max_total_time=60", code=77).err
        self.assertIn("FuzzerHash=", log)
        self.fuzzer("--property=Check", "-jobs=2", "-workers=2", code=1)
        self.assertIn(b"FuzzerHash=", self.read("fuzz-1.log"))


if __name__ == "__main__":
    unittest.main()
