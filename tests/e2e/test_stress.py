"""The stress tester, on targets/sums.cc: a line `unused n`, and a line of n numbers to add up."""

import json
import os
import signal
import unittest
from pathlib import Path

from harness import FIXTURES, FuzzerTest, Result, free_names, wait_until

SIMPLEST = b"0 1\n1\n"


def shell(script: str) -> str:
    """A command whose script has the list in its arguments, and their sum in $sum."""
    return f"sh -c 'read u n; read a; set -- $a; sum=0; for x; do sum=$((sum+x)); done; {script}'"


def from_two_numbers(script: str) -> str:
    return shell(f"if [ $n -lt 2 ]; then echo $sum; else {script}; fi")


RIGHT = shell("echo $sum")
WRONG = from_two_numbers("echo 0")


class StressTest(FuzzerTest):
    program = FIXTURES / "e2e_stress"

    def command(self, *arguments: str) -> list[str]:
        return [str(self.program), "--test-dir", "t d", "--seed=1", *arguments]

    def stress(self, user: str, *arguments: str, code: int = 1, correct: str = RIGHT) -> Result:
        programs = ("--user-command", user, "--correct-command", correct)
        return self.fuzzer(*programs, "--num-tests=30", *arguments, code=code)

    def assert_verdict(self, verdict: str, user: str, *arguments: str) -> Result:
        result = self.stress(user, "--json=report.json", *arguments)
        self.assertEqual(json.loads(self.read("report.json"))["verdict"], verdict)
        self.assertEqual(self.read("t d/input.txt"), b"0 2\n1 1\n")
        return result


class Verdicts(StressTest):
    def test_wrong_answer_is_shrunk_explained_and_replayed(self) -> None:
        out = self.assert_verdict("wrong answer", WRONG).out
        self.assertIn('Wrong answer: token 1, on line 1: expected "2", found "0"', out)
        self.assertIn("unused", free_names(self.failures()[0]))
        self.assertEqual(self.read("t d/output-user.txt"), b"0\n")
        self.assertEqual(self.read("t d/output-correct.txt"), b"2\n")
        for file in ("t d/input.case", "t d/input-original.txt"):
            self.stress(WRONG, "--replay", file)
            self.assertIn("1 test passed", self.stress(RIGHT, "--replay", file, code=0).out)

    def test_a_given_file_is_shrunk_with_its_count(self) -> None:
        given = b"7 40\n" + b" ".join(b"%d" % (37 * i + 11) for i in range(40)) + b"\n"
        self.write("in.txt", given)
        out = self.stress(WRONG, "--replay=in.txt", "--json=report.json").out
        self.assertEqual(self.read("t d/input-shrunk.txt"), b"1 2\n1 1\n")
        self.assertEqual(self.read("in.txt"), given)
        self.assertIn("With no --validator", out)
        self.assertEqual(json.loads(self.read("report.json"))["original_input"], "in.txt")

        validator = shell("[ $n -eq $# ] && [ $n -ge 3 ] && [ $u -eq 7 ]")
        out = self.stress(WRONG, "--replay=in.txt", "--validator", validator, "--shrink-time=3").out
        self.assertEqual(self.read("t d/input-shrunk.txt").split()[:2], [b"7", b"3"])
        self.assertNotIn("With no --validator", out)

    def test_ends_of_lines_matter_only_if_exact(self) -> None:
        messy = shell(r'printf "%s \r" $sum')
        self.assertIn("30 tests passed", self.stress(messy, code=0).out)
        self.stress(messy, "--compare", "exact", "--shrink-time=0")

    def test_shrinking_keeps_the_verdict(self) -> None:
        user = shell("[ $n -lt 2 ] || { echo oops >&2; exit 3; }; echo 0")
        self.write("t d/x.case", b"\x05\x00\x00\x00" + b"\x01" * 40)
        out = self.assert_verdict("runtime error", user, "--replay=t d/x.case").out
        self.assertRegex(out, r"exited with status 3\n.*\n +oops")

    def test_loop(self) -> None:
        user = from_two_numbers("while :; do :; done")
        out = self.assert_verdict("time limit", user, "--time-limit=0.1").out
        self.assertIn("took more than 0.1 s", out)
        self.assertNotIn("Not every value", out)

    def test_slow_once_is_no_verdict(self) -> None:
        user = shell("mkdir once && sleep 100; echo $sum")
        self.write("in.txt", SIMPLEST)
        for flag in ("--jobs=2", "--replay=in.txt"):
            out = self.stress(user, "--time-limit=0.2", flag, code=0).out
            self.assertIn("1 test went over the time limit once", out)
            (self.folder / "once").rmdir()

    def test_slow_only_beside_other_jobs_is_no_verdict(self) -> None:
        user = shell("flock -n lock sleep 0.05 || sleep 100; echo $sum")
        out = self.stress(user, "--time-limit=0.3", "--jobs=2", "--num-tests=4", code=0).out
        self.assertIn("4 tests passed", out)

    def test_thread_that_waits_for_a_core_is_not_asleep(self) -> None:
        core = {min(os.sched_getaffinity(0))}
        self.write(
            "a.c",
            b"#include <pthread.h>\n#include <time.h>\n"
            b"void* work(void* p) { while (clock() < CLOCKS_PER_SEC / 5) {} return p; }\n"
            b"int main(void) { pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); }",
        )
        self.shell("cc -pthread a.c -o a")
        user = f"taskset -c {min(core)} sh -c './a & ./a & wait'"
        for _ in range(2):
            os.sched_setaffinity(self.start(["sh", "-c", "while :; do :; done"]).pid, core)
        out = self.fuzzer("--user-command", user, "--time-limit=0.6", "--num-tests=1").out
        self.assertNotIn("time limit", out)

    def test_equal_notes_are_folded(self) -> None:
        out = self.stress(shell("[ $n -lt 4 ] && echo $sum; :"), "--num-tests=100").out
        self.assertIn("// a[0..3] = 1, or any other generated value", out)

    def test_limits(self) -> None:
        self.write("in.txt", SIMPLEST)
        for verdict, user, limit in (
            ("Time limit", "sleep 100", "--time-limit=0.1"),
            ("Output limit", "yes", "--output-limit=1"),
            ("Memory limit", "tail /dev/zero", "--memory-limit=32"),
            ("Runtime error", "sh -c 'kill -SEGV $$'", "--jobs=1"),
        ):
            self.assertIn(verdict, self.stress(user, limit, "--replay=in.txt").out)

    def test_huge_input_that_is_never_read_and_endless_errors(self) -> None:
        self.write("in.txt", b"1 " * 1_000_000)
        noisy = "sh -c 'head -c 3000000 /dev/zero >&2'"
        self.stress(noisy, "--replay=in.txt", "--output-limit=1", correct="true", code=0)

    def test_jobs_find_the_same_test(self) -> None:
        originals = set()
        for jobs in ("1", "3"):
            self.stress(WRONG, "--jobs", jobs, "--shrink-time=0")
            originals.add(self.read("t d/input-original.txt"))
        self.assertEqual(len(originals), 1)

    def test_without_a_reference(self) -> None:
        out = self.fuzzer("--user-command=true", "--num-tests-to-run", "5").out
        self.assertIn("only crashes and limits", out)


class Warnings(StressTest):
    def test_silent_reference(self) -> None:
        self.assertIn("printed nothing", self.stress("true", correct="true", code=2).err)
        self.assertNotIn("Warning", self.stress(RIGHT, code=0).out)

    def test_undefined_behaviour_halts_unless_told_otherwise(self) -> None:
        user = "sh -c 'echo $UBSAN_OPTIONS >seen'"
        for name, seen in (("OTHER", b"halt_on_error=1\n"), ("UBSAN_OPTIONS", b"a=1\n")):
            env = {"PATH": os.environ["PATH"], name: "a=1"}
            self.fuzzer("--user-command", user, "--num-tests=1", env=env)
            self.assertEqual(self.read("seen"), seen)

    def test_case_of_another_generator(self) -> None:
        self.stress(WRONG)
        self.assertNotIn("Warning", self.stress(RIGHT, "--replay=t d/input.case", code=0).out)
        self.write("old.case", self.read("t d/input.case") + b"left over")
        out = self.stress(RIGHT, "--replay=old.case", code=2).err
        self.assertRegex(out, r"gave another test.\n.* --replay old.txt")

    def test_inputs_as_editors_save_them(self) -> None:
        for content, warning in (
            (b"\xef\xbb\xbf" + SIMPLEST, "byte-order mark"),
            (b"0 2\n1\xc2\xa01\n", "0xC2, which is not ASCII text, on line 2"),
            (b"0 1\r\n1\r\n", "carriage returns"),
        ):
            self.write("in.txt", content)
            out = self.stress("echo", "--replay=in.txt", correct="echo", code=0).out
            self.assertIn(warning, out)
        self.write("in.txt", SIMPLEST.decode().encode("utf-16"))
        self.assertIn("UTF-16", self.stress("echo", "--replay=in.txt", code=2).err)
        self.write("in.txt", b"\xef\xbb\xbf" + SIMPLEST.replace(b"\n", b"\r\n"))
        self.stress("tee seen", "--replay=in.txt", correct="cat", code=0)
        self.assertEqual(self.read("seen"), SIMPLEST)

    def test_invisible_difference_is_spelt_out(self) -> None:
        self.write("in.txt", SIMPLEST)
        out = self.stress("echo \ufeff1", "--replay=in.txt", "--shrink-time=0").out
        self.assertIn(r'expected "1", found "\uFEFF1"', out)


class OtherPrograms(StressTest):
    def test_python_files_are_checked_first(self) -> None:
        self.write("bad.py", b"def f(:\n")
        for flags, message in (
            (["--user-code=bad.py"], "SyntaxError"),
            (["--user-command=true", "--checker=bad.py"], "SyntaxError"),
            (["--user-command=true", "--checker=python3 missing.py"], "No such file"),
        ):
            self.assertIn(message, self.fuzzer(*flags, code=2).err)
        self.assertEqual(self.files(), ["bad.py", "t d"])

    def test_their_failures_are_set_up_errors(self) -> None:
        for role, flag in (
            ("reference", "--correct-command=false"),
            ("validator", "--validator=false"),
            ("checker", "--checker=sh -c 'exit 3'"),
            ("checker", "--checker=false"),
            ("solution", "--user-command=./absent"),
        ):
            self.assertIn(f"set-up error: the {role}", self.stress(RIGHT, flag, code=2).err)

    def test_checker_that_gives_points(self) -> None:
        for right, wrong in (
            ("echo points 10 >&2; exit 7", "echo points 2.5 >&2; exit 7"),
            ("exit 0", "echo 'partially correct (0) ' >&2; exit 0"),
        ):
            self.write("scorer", f'#!/bin/sh\nif cmp -s "$2" "$3"; then {right}; else {wrong}; fi\n'.encode())
            (self.folder / "scorer").chmod(0o755)
            self.assert_verdict("wrong answer", WRONG, "--checker=scorer")

    def test_checker(self) -> None:
        self.write("my checker", b'#!/bin/sh\ngrep -q . "$2" || exit 2\ncmp "$2" "$3" >&2\n')
        (self.folder / "my checker").chmod(0o755)
        self.assert_verdict("wrong answer", WRONG, "--checker=my checker")
        self.assert_verdict("malformed output", from_two_numbers(":"), "--checker=my checker")

    def test_shrinking_skips_invalid_inputs(self) -> None:
        self.write("x.case", b"\x05\x00\x00\x00" + b"\x01" * 40)
        self.stress(WRONG, "--replay=x.case", "--validator", shell("[ $n -ge 3 ]"))
        self.assertEqual(self.read("t d/input.txt"), b"0 3\n1 1 1\n")

    def test_long_inputs_can_skip_the_reference(self) -> None:
        fussy = from_two_numbers("exit 1")
        out = self.stress(RIGHT, "--max-compared=7", correct=fussy, code=0).out
        self.assertRegex(out, r"\d+ passing tests over --max-compared skipped the reference")

    def test_sources_are_compiled_and_get_a_large_stack(self) -> None:
        deep = b"int f(int n) { volatile char a[999] = {0}; return n ? f(n - 1) + a[0] : 0; }\n"
        self.write("my sol.cpp", b"#include <stdio.h>\n" + deep + b'int main() { printf("%d", f(30000)); }')
        self.write("-ref.c", b'#include <stdio.h>\nint main(void) { int class = 0; printf("%d", class); }')
        self.write("check.py", b"")
        programs = ("--user-code=my sol.cpp", "--correct-code=-ref.c", "--validator=check.py")
        self.fuzzer(*programs, "--num-tests=2")
        self.assertEqual(self.files("t d/*.out"), ["t d/correct.out", "t d/user.out"])

    def test_compilation_error(self) -> None:
        self.write("a.c", b"int main(void) { return undeclared; }")
        err = self.fuzzer("--user-code=a.c", code=2).err
        self.assertRegex(err, r"(?s)compilation error in a\.c.*undeclared")


class Files(StressTest):
    def test_generating_repeats_with_the_seed(self) -> None:
        runs = []
        for _ in range(2):
            self.fuzzer("--just-generate-tests", "--num-tests=3")
            runs.append({name: self.read(name) for name in self.files("t d/*.txt")})
        self.assertEqual(list(runs[0]), [f"t d/input-{n}.txt" for n in (1, 2, 3)])
        self.assertEqual(runs[0], runs[1])

    def test_older_tests_are_mentioned(self) -> None:
        self.fuzzer("--just-generate-tests", "--num-tests=4")
        out = self.fuzzer("--just-generate-tests", "--num-tests=2").out
        self.assertIn("input-3.txt to input-4.txt", out)
        self.assertEqual(len(self.files("t d/*.txt")), 4)

    def test_replay_keeps_the_original(self) -> None:
        self.stress(WRONG)
        originals = [self.read(name) for name in self.files("t d/input-original.*")]
        self.assertNotEqual(originals[1], self.read("t d/input.txt"))
        self.assertNotIn("Shrunk from", self.stress(WRONG, "--replay=t d/input.case").out)
        self.assertEqual([self.read(name) for name in self.files("t d/input-orig*")], originals)

    def test_json_replaces_only_a_report(self) -> None:
        self.write("ref.sh", b"echo 1")
        err = self.stress(RIGHT, "--json=ref.sh", correct="sh ref.sh", code=2).err
        self.assertIn("not a report", err)
        self.assertEqual(self.files(), ["ref.sh"])
        self.assertEqual(self.read("ref.sh"), b"echo 1")

    def test_json_reports_errors(self) -> None:
        self.write("bad.py", b"def f(:\n")
        for verdict, flag, code in (
            ("accepted", "--user-command=true", 0),
            ("compilation error", "--user-code=bad.py", 2),
            ("set-up error", "--user-command=./absent", 2),
        ):
            self.fuzzer(flag, "--num-tests=1", "--json=report.json", code=code)
            report = json.loads(self.read("report.json"))
            self.assertEqual((report["verdict"], "error" in report), (verdict, code == 2))

    def test_the_users_files_are_kept(self) -> None:
        self.write("t d/input.txt", b"mine")
        self.stress(WRONG, "--shrink-time=0")
        self.write("t d/output-user.txt", b"edited")
        out = self.stress(WRONG, "--shrink-time=0").out
        self.assertIn("Input (t d/input.2.txt)", out)
        self.assertEqual(self.read("t d/input.txt"), b"mine")
        self.assertEqual(self.read("t d/output-user.txt"), b"edited")


class Processes(StressTest):
    ESCAPES = "setsid sleep 100 & echo $! >>pids"

    def survivors(self) -> list[str]:
        return [pid for pid in self.read("pids").decode().split() if Path("/proc", pid).exists()]

    def test_none_outlives_its_test(self) -> None:
        self.stress(shell(f"{self.ESCAPES}; echo $sum"), code=0)
        self.assertEqual(self.survivors(), [])

    def test_none_outlives_the_tester(self) -> None:
        user = shell(f"{self.ESCAPES}; echo $$ >>pids; touch ready; wait")
        for number, code in ((signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)):
            process = self.start(self.command("--user-command", user, "--time-limit=100"))
            self.assertTrue(wait_until((self.folder / "ready").exists))
            self.assertIn("another stress test", self.stress(RIGHT, code=2).err)
            (self.folder / "ready").unlink()
            process.send_signal(number)
            self.finish(process, code)
            self.assertTrue(wait_until(lambda: not self.survivors(), seconds=30))


class InProcess(FuzzerTest):
    program = FIXTURES / "e2e_stress_in_process"

    def test_guidance_finds_a_magic_number(self) -> None:
        [failure] = self.hunt("-runs=200000")
        self.assertIn('line 1: expected "777123", found "0"', failure["message"])
        self.assertIn("Input:\n    0 1\n    777123\n", failure["message"])


if __name__ == "__main__":
    unittest.main()
