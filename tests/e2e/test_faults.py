"""Faults of the machine, and properties that misbehave.

Each must end with a clear message or a right result. The harness looks for stray processes.
"""

import hashlib
import os
import resource
import shutil
import signal
import subprocess
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness import FIXTURES, FuzzerTest, Result, command_after, wait_until

FAILING = bytes([200])
EXPORTED = b"\nn = 200\n"
NOBODY = 65534
CRASH = 77

PLAIN = "-runs=100000"
HUNT = "--hunt"
CHECK = "--check=1000"
SHRINK = "--shrink=in/input"
TRIAGE = "--triage=in"
EXPORT = "--export=in"
# The exit code of each, given a property that fails.
CODES = {PLAIN: CRASH, HUNT: 1, CHECK: 1, SHRINK: 0, TRIAGE: 0, EXPORT: 0}
REPORTING = (HUNT, CHECK, SHRINK, TRIAGE)
COMMANDS = (*REPORTING, EXPORT)


def parent_of(pid: int) -> int:
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[1])


def fill_the_disk() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def close_standard_streams() -> None:
    os.closerange(0, 3)


def drop_privileges() -> None:
    if os.geteuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)


class FaultTest(FuzzerTest):
    program = FIXTURES / "e2e_faults"

    @contextmanager
    def afresh(self, mode: str) -> Iterator[None]:
        """A subtest in a folder of its own."""
        with self.subTest(mode):
            self.setUp()
            self.write("in/input", FAILING)
            yield
            self.assertEqual(self.read("in/input"), FAILING)
            self.assertEqual(self.files("**/.confute-*.tmp"), [])
            for file in self.files("out/crash-*") + self.files("out/shrunk-*"):
                self.assertEqual(hashlib.sha1(self.read(file)).hexdigest(), file.split("-")[1])

    def launch(self, name: str, *arguments: str, **options: Any) -> subprocess.Popen:
        # Symbols would take most of the time.
        environment = {**os.environ, "UBSAN_OPTIONS": "symbolize=0", "TMPDIR": str(self.folder)}
        command = self.command(f"--property={name}", "--out=out", *arguments)
        return self.start(command, env=environment, **options)

    def attempt(self, name: str, *arguments: str, code: int, **options: Any) -> Result:
        return self.finish(self.launch(name, *arguments, **options), code)

    def assert_saved(self, mode: str) -> None:
        if mode == PLAIN:
            [crash] = self.files("out/crash-*")
            self.assertGreaterEqual(self.read(crash)[0], 100)
        elif mode == EXPORT:
            self.assertIn(EXPORTED, self.read("out/input.txt"))
        else:
            self.assertEqual([self.read(file)[0] for file in self.files("out/shrunk-*")], [100])

    def assert_right(self, mode: str, result: Result) -> None:
        self.assert_saved(mode)
        if mode in REPORTING:
            self.assertIn("n = 100,", result.out[-6000:])

    def assert_said(self, message: str, result: Result) -> None:
        self.assertRegex(result.err, f"(?m)^confute: .*{message}")


class Outputs(FaultTest):
    def test_full_disk_loses_no_failure(self):
        for mode in COMMANDS:
            with self.afresh(mode):
                result = self.attempt("Small", mode, code=2, preexec_fn=fill_the_disk)
                self.assert_said("cannot write out/.*: File too large", result)
                self.assertEqual(self.files("out/[!.]*"), [])
                if mode in (HUNT, CHECK, SHRINK):
                    self.assertIn("n = 100,", result.out)
                    self.assertNotIn("To run it again", result.out)

    def test_full_disk_ends_a_hunt_past_failures(self):
        with self.afresh(HUNT):
            result = self.attempt("Small", HUNT, "--keep_going", code=2, preexec_fn=fill_the_disk)
            self.assert_said("cannot write .*/crash-.*: File too large", result)
            self.assertIn("Small failed: check", result.err)
            self.assertNotIn("uncaught", result.err)

    def test_full_disk_leaves_an_earlier_report_whole(self):
        with self.afresh(SHRINK):
            self.write("report.json", b"earlier")
            self.attempt("Small", SHRINK, "--json=report.json", code=2, preexec_fn=fill_the_disk)
            self.assertEqual(self.read("report.json"), b"earlier")

    def test_report_is_printed_if_json_cannot_be_written(self):
        for mode in REPORTING:
            with self.afresh(mode):
                result = self.attempt("Small", mode, "--json=/dev/full", code=2)
                self.assert_said("cannot write /dev/full: No space", result)
                self.assert_right(mode, result)

    @contextmanager
    def closed_pipe(self) -> Iterator[int]:
        reader, writer = os.pipe()
        os.close(reader)
        yield writer
        os.close(writer)

    def check_files_are_saved(self, stdout: object, reason: str) -> None:
        for mode in COMMANDS:
            with self.afresh(mode):
                json = ["--json=report.json"] if mode in REPORTING else []
                result = self.attempt("Small", mode, *json, code=2, stdout=stdout)
                self.assert_said(f"cannot write to standard output: {reason}", result)
                self.assert_saved(mode)
                if json:
                    self.assertEqual(len(self.failures()), 1)
                if mode == TRIAGE:
                    self.assertIn(b"</html>", self.read("out/triage.html"))

    def test_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            self.check_files_are_saved(full, "No space")

    def test_closed_pipe_on_standard_output(self):
        with self.closed_pipe() as pipe:
            self.check_files_are_saved(pipe, "Broken pipe")

    def test_closed_pipe_on_standard_error(self):
        for mode in COMMANDS:
            with self.afresh(mode), self.closed_pipe() as pipe:
                self.assert_right(mode, self.attempt("Small", mode, code=CODES[mode], stderr=pipe))

    def test_hunt_ends_once_nobody_listens(self):
        with self.afresh(HUNT), self.closed_pipe() as pipe:
            self.attempt("Passes", HUNT, code=2, stdout=pipe, stderr=pipe)

    def test_no_standard_descriptors(self):
        for mode in COMMANDS:
            with self.afresh(mode):
                self.attempt("Small", mode, code=CODES[mode], preexec_fn=close_standard_streams)
                self.assert_saved(mode)


class Unprivileged(FaultTest):
    def setUp(self) -> None:
        super().setUp()
        self.folder.chmod(0o777)
        # The build may lie where only its owner can go.
        self.program = Path(shutil.copy(FaultTest.program, self.folder))

    def test_read_only_folder_is_refused_at_once(self):
        for mode in CODES:
            with self.afresh(mode):
                (self.folder / "out").mkdir(0o555)
                result = self.attempt("Passes", mode, code=2, preexec_fn=drop_privileges)
                self.assert_said("cannot write to the folder out: Permission denied", result)

    def test_plain_run_warns_that_it_cannot_save_a_crash(self):
        self.folder.chmod(0o555)
        result = self.fuzzer("--property=Passes", "-runs=1", preexec_fn=drop_privileges)
        self.assert_said("warning: no crash file can be saved .*: Permission denied", result)

    def test_failed_fork(self):
        def forbid_forks() -> None:
            drop_privileges()
            resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))

        for mode in COMMANDS:
            with self.afresh(mode):
                result = self.attempt("Small", mode, code=2, preexec_fn=forbid_forks)
                process = "the fuzzer" if mode == "--hunt" else "a worker process"
                self.assert_said(f"cannot start {process}: Resource", result)
        with self.afresh(PLAIN):
            # With a limit on memory, libFuzzer needs a thread.
            flags = (PLAIN, "-rss_limit_mb=0")
            result = self.attempt("Small", *flags, code=CRASH, preexec_fn=forbid_forks)
            self.assertIn("--show=FILE prints them", result.err)
            self.assert_saved(PLAIN)


class Killed(FaultTest):
    def launch_and_wait(self, *arguments: str) -> tuple[subprocess.Popen, int]:
        """Returns the command, and the process in which its property waits."""
        self.write("wait", b"")
        process = self.launch("Waits", *arguments, "-timeout=100")
        self.assertTrue(wait_until((self.folder / "waiting").is_symlink))
        return process, int(os.readlink(self.folder / "waiting"))

    def test_worker_is_replaced(self):
        for mode in (SHRINK, TRIAGE, EXPORT):
            with self.afresh(mode):
                process, worker = self.launch_and_wait(mode)
                os.kill(worker, signal.SIGKILL)
                result = self.finish(process, 0)
                self.assert_right(mode, result)
                self.assertNotIn("SIGKILL", result.out)

    # The kernel may have killed it for the memory that earlier cases took.
    def test_search_reports_that_it_was_killed(self):
        for mode in (HUNT, CHECK):
            with self.afresh(mode):
                process, searcher = self.launch_and_wait(mode)
                os.kill(searcher, signal.SIGKILL)
                self.assertIn("killed (SIGKILL)", self.finish(process, 1).out)
                self.assertEqual(len(self.files("out/crash-*")), 1)

    def test_fork_server(self):
        for mode in (CHECK, SHRINK, TRIAGE, EXPORT):
            with self.afresh(mode):
                process, worker = self.launch_and_wait(mode)
                os.kill(parent_of(worker), signal.SIGKILL)
                self.assert_said("starts workers was killed", self.finish(process, 2))

    def test_parent_takes_all_its_processes_along(self):
        for mode in CODES:
            with self.afresh(mode):
                process, _ = self.launch_and_wait(mode)
                process.kill()
                self.finish(process, -signal.SIGKILL)

    def test_parent_winds_up_when_asked(self):
        for mode, code in {HUNT: 0, CHECK: 0, SHRINK: 2, TRIAGE: 130, EXPORT: 130}.items():
            with self.afresh(mode):
                process, _ = self.launch_and_wait(mode)
                process.terminate()
                result = self.finish(process, code)
                self.assertRegex(result.out + result.err, "(?i)interrupted")
                self.assertEqual(self.files("out/[!.]*"), [])

    def test_hunt_ends_the_children_of_libfuzzer(self):
        for flag in ("-fork=1", "-jobs=1"):
            with self.afresh(flag):
                process, _ = self.launch_and_wait(HUNT, flag, "-workers=1")
                process.terminate()
                self.finish(process, 0)

    def test_folder_that_is_removed_meanwhile_comes_back(self):
        with self.afresh(SHRINK):
            process, worker = self.launch_and_wait(SHRINK)
            (self.folder / "out").rmdir()
            os.kill(worker, signal.SIGKILL)
            self.assert_right(SHRINK, self.finish(process, 0))


class Properties(FaultTest):
    def results(self, name: str) -> Iterator[tuple[str, Result]]:
        """Checks the result of each mode, and leaves the rest to the caller."""
        for mode, code in CODES.items():
            with self.afresh(mode):
                (self.folder / "elsewhere").mkdir()
                result = self.attempt(name, mode, code=code)
                self.assert_right(mode, result)
                yield mode, result

    def check(self, name: str) -> None:
        list(self.results(name))

    def test_child_that_returns(self):
        for _ in self.results("ChildReturns"):
            self.assertEqual(self.files("a child*"), [])

    def test_child_that_lingers(self):
        self.check("ChildLingers")

    def test_thread_that_lingers(self):
        self.check("ThreadLingers")

    def test_closed_descriptors(self):
        self.check("ClosesDescriptors")

    def test_reused_descriptors(self):
        for mode, result in self.results("ReusesDescriptors"):
            self.assertEqual(self.read("its file"), b"")
            if mode == PLAIN:
                self.assertIn("ReusesDescriptors(\n    n = ", result.err)

    def test_change_of_folder(self):
        for mode, result in self.results("ChangesFolder"):
            self.assertEqual(self.files("elsewhere/*"), [])
            if mode == PLAIN:
                self.shell(command_after("To shrink and explain it:", result.err))

    def test_change_of_folder_loses_no_corpus(self):
        for folder in ("elsewhere", "corpus"):
            (self.folder / folder).mkdir()
        self.attempt("ChangesFolderAndPasses", "corpus", "-runs=1000", code=0)
        self.assertIn(bytes([7]), [self.read(file)[:1] for file in self.files("corpus/*")])

    def test_change_of_folder_in_a_hunt_past_failures(self):
        with self.afresh(HUNT):
            (self.folder / "elsewhere").mkdir()
            result = self.attempt("ChangesFolder", HUNT, "--keep_going", "-runs=100", code=1)
            self.assert_right(HUNT, result)

    def test_flood_of_output(self):
        for mode, result in self.results("Floods"):
            if mode not in (PLAIN, HUNT):
                self.assertNotIn("~~", result.out + result.err)

    def test_other_draws_on_replay(self):
        self.check("DrawsDifferently")


if __name__ == "__main__":
    unittest.main()
