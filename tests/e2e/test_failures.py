"""Checks and crashes of every kind, from the fuzzer's first report to the shrunk file."""

import unittest

from harness import FIXTURES, FuzzerTest, bug_id, command_after, free_names, marked_line, values

# libFuzzer's exit codes.
CRASH = 77
SANITIZER = 1


class FailureTest(FuzzerTest):
    def check(
        self,
        name: str,
        kind: str,
        message: str,
        code: int = CRASH,
        artifact: str = "crash",
        flags: tuple[str, ...] = (),
        is_located: bool = True,
    ) -> None:
        selection = (f"--property={name}", *flags)
        shrunk_call = (
            rf"{name}\(\n    n = 5,.*\n    other = false,  // or any other generated value\n\)"
        )

        plain = self.fuzzer(*selection, code=code).err
        self.assertIn(f"{name} failed: ", plain)
        self.assertRegex(plain, rf"{name}\(\n    n = \d+,\n    other = (true|false),\n\)")
        [crash] = self.files()
        self.assertRegex(crash, f"^{artifact}-")
        content = self.read(crash)

        report = self.shell(command_after("To shrink and explain it:", plain)).out
        self.assertIn(f"{name} failed: {message}", report)
        self.assertRegex(report, shrunk_call)
        self.assertEqual(self.read(crash), content)

        [failure] = self.hunt(*selection, "--out=out")
        self.assertEqual(failure["kind"], kind)
        self.assertIn(message, failure["message"])
        self.assertEqual(values(failure), {"n": "5", "other": "false"})
        self.assertEqual(free_names(failure), ["other"])
        self.assertEqual(failure["inputs"], self.files(f"out/{artifact}-*"))
        self.assertEqual([failure["file"]], self.files("out/shrunk-*"))
        if is_located:
            self.assertEqual(failure["location"], marked_line("targets/failures.cc", name))
        else:
            self.assertRegex(failure["location"], r"^failures\.cc:\d+$")

        again = self.shell(command_after("To run it again:", self.last.out), code=code).err
        self.assertIn(f"{name}(\n    n = 5,\n    other = false,\n)", again)
        self.assertEqual(bug_id(again), bug_id(plain))
        # Only a shrinking run asks where a leak was allocated, or which loop met a limit.
        if name not in ("Leaks", "Hangs", "Grows"):
            self.assertEqual(bug_id(again), failure["id"])


class Plain(FailureTest):
    program = FIXTURES / "e2e_failures"

    def test_check(self):
        self.check("Check", "check", "check n < 5")
        self.assertIn("\n    left  = 5\n    right = 5\n    with a message\n", self.last.out)

    def test_check_inside_catch_all(self):
        self.check("CaughtCheck", "check", "check n < 5")

    def test_check_in_noexcept_function(self):
        self.check("NoexceptCheck", "check", "check n < 5")

    def test_check_on_another_thread(self):
        self.check("ThreadCheck", "check", "check n < 5")

    def test_uncaught_exception(self):
        self.check("Throws", "exception", "uncaught std::runtime_error")
        self.assertIn("\n    too large\n", self.last.out)

    def test_assert(self):
        self.check("Asserts", "assert", "assert(n < 5)")

    def test_abort(self):
        self.check("Aborts", "abort", "abort")

    # Even without sanitizers, libFuzzer brings UBSan's runtime, which handles these two.
    def test_segmentation_fault(self):
        self.check("Segfaults", "signal", "segmentation fault (SIGSEGV)", SANITIZER)

    def test_trap(self):
        self.check("Traps", "signal", "illegal instruction (SIGILL)")

    def test_stack_overflow(self):
        self.check("OverflowsStack", "stack-overflow", "stack overflow", SANITIZER)

    def test_exit(self):
        self.check("Exits", "exit", "exit(3)")

    def test_check_after_draws_in_the_body(self):
        self.check("DrawsThenChecks", "check", "check n < 5")

    def test_crash_after_draws_in_the_body(self):
        self.check("DrawsThenAborts", "abort", "abort")

    def test_exit_that_runs_no_handlers(self):
        [failure] = self.hunt("--property=ExitsAtOnce")
        self.assertEqual((failure["kind"], failure["message"]), ("exit", "exit(3)"))
        self.assertEqual(values(failure), {"n": "5", "other": "false"})
        self.assertEqual(failure["inputs"], [f"./{file}" for file in self.files("crash-*")])
        self.fuzzer("--property=ExitsAtOnce", failure["file"], code=77)


class Sanitized(Plain):
    program = FIXTURES / "e2e_failures_sanitized"

    def test_address_sanitizer(self):
        self.check("OverflowsHeap", "asan", "heap-buffer-overflow", SANITIZER)

    def test_undefined_behavior_sanitizer(self):
        self.check("OverflowsInt", "ubsan", "signed integer overflow", SANITIZER)

    def test_leak(self):
        self.check("Leaks", "leak", "memory leak", CRASH, "leak")


if __name__ == "__main__":
    unittest.main()
