"""The flags, their errors, and libFuzzer's own modes."""

import json
import os
import pty
import re
import struct
import unittest

from harness import FIXTURES, FuzzerTest, command_after, marked_line, values

SMALL = "--property=Small"
PASSES = "--property=Passes"


class CasesTest(FuzzerTest):
    program = FIXTURES / "e2e_cases"

    def write_int(self, file: str, number: int) -> str:
        return self.write(file, struct.pack("<i", number))


class Commands(CasesTest):
    def test_help_fits_one_screen_and_names_real_flags(self):
        lines = self.fuzzer("--help").out.splitlines()
        self.assertLessEqual(len(lines), 24)
        self.assertLessEqual(max(map(len, lines[1:])), 80)
        everything = self.fuzzer("--help=all").out
        for flag in ["--exhaust", *re.findall(r"--\w+", "\n".join(lines[1:]))]:
            self.assertRegex(everything, rf"\n  {flag}[ =]")

    def test_list(self):
        self.assertEqual(self.fuzzer("--list").out.split("\n")[:3], ["Passes", "Small", "Noisy"])

    def test_show_prints_values_without_failing(self):
        shown = self.fuzzer(SMALL, "--show=" + self.write_int("input", 777), "--json=shown.json")
        self.assertEqual(shown.out, "Small(\n    n = 777,\n)\n")
        [case] = json.loads(self.read("shown.json"))["cases"]
        self.assertEqual(values(case), {"n": "777"})

    def test_empty_file_is_the_simplest_case(self):
        shown = self.fuzzer(PASSES, "--show=" + self.write("empty", b""))
        self.assertEqual(shown.out, 'Passes(\n    n = 10,\n    word = "a",\n)\n')

    def test_sample_varies_within_bounds_and_follows_the_seed(self):
        text = self.fuzzer(PASSES, "--sample=30").out
        cases = re.findall(r'Passes\(\n    n = (1\d|20),\n    word = "([ab]{1,3})",\n\)\n', text)
        self.assertEqual(len(cases), 30)
        self.assertGreater(len(set(cases)), 10)
        self.assertEqual(self.fuzzer(PASSES, "--sample=30").out, text)
        self.assertNotEqual(self.fuzzer(PASSES, "--sample=30", "-seed=2").out, text)

    def test_file_name_selects_a_property(self):
        for name in ("Small", "cases_Small"):
            (self.folder / name).symlink_to(self.program)
            self.assertRegex(self.shell(f"./{name} --sample=1").out, r"^Small\(")
        self.assertRegex(self.shell(f"./Small {PASSES} --sample=1").out, r"^Passes\(")

    def test_hunt_that_finds_nothing(self):
        result = self.fuzzer(PASSES, "--hunt", "-runs=500", "--json=report.json")
        self.assertRegex(result.out, r"(?s)^No failure of Passes was found.\n.*Totals for Passes: .* 500 runs")
        self.assertEqual(self.failures(), [])
        self.assertEqual(self.files(), ["report.json"])

    def test_json_has_the_fixed_fields(self):
        [failure] = self.shrink(self.write_int("input", 777), SMALL, "--out=a/b")
        report = json.loads(self.read("report.json"))
        self.assertEqual((report["format"], report["property"]), (1, "Small"))
        fields = {"id", "kind", "message", "location", "file", "inputs", "shrink_calls", "values"}
        self.assertLessEqual(fields, set(failure))
        self.assertEqual(failure["inputs"], ["input"])
        self.assertEqual([failure["file"]], self.files("a/b/*"))
        self.assertEqual(self.read(failure["file"]), struct.pack("<i", 100))

    def test_printed_commands_survive_spaces_and_quotes(self):
        (self.folder / "my fuzzer").symlink_to(self.program)
        log = self.shell(f"'./my fuzzer' {SMALL} -seed=1 \"--out=it's here\"", code=77).err
        self.assertEqual(len(self.files("it's here/crash-*")), 1)
        command = command_after("To shrink and explain it:", log)
        report = self.shell(command + " '--out=the results' '--json=a folder/a report'").out
        [failure] = self.failures("a folder/a report")
        self.assertEqual([failure["file"]], self.files("the results/*"))
        again = self.shell(command_after("To run it again:", report), code=77)
        self.assertIn("n = 100,", again.err)


class Errors(CasesTest):
    def refuses(self, message: str, *arguments: str) -> None:
        with self.subTest(arguments):
            result = self.fuzzer(*arguments, code=2)
            self.assertRegex(result.err, "(?m)^confute: .*" + re.escape(message))
            self.assertEqual(result.out, "")

    def test_missing_file(self):
        for flags in (["--shrink=gone"], ["--show=gone"], ["--hunt", "gone"]):
            self.refuses("cannot read gone: No such file", SMALL, *flags)

    def test_folder_for_a_file(self):
        self.write("folder/file", b"")
        self.refuses("for the folder folder, use --triage", SMALL, "--shrink=folder")
        self.refuses("cannot read folder: Is a directory", SMALL, "--show=folder")

    @unittest.skipIf(os.geteuid() == 0, "root can read any file")
    def test_unreadable_file(self):
        (self.folder / self.write("secret", b"")).chmod(0)
        self.refuses("cannot read secret: Permission denied", SMALL, "--shrink=secret")

    def test_bad_outputs(self):
        shrink = "--shrink=" + self.write_int("input", 777)
        self.refuses("cannot write to the folder input", SMALL, shrink, "--out=input")
        self.refuses("would overwrite the input", SMALL, shrink, "--json=./input")
        self.refuses("--json needs a file", SMALL, shrink, "--json=.")
        self.assertEqual(self.read("input"), struct.pack("<i", 777))

    def test_bad_numbers(self):
        for flag in ("--sample=many", "--sample=-1", "--jobs=0", "-seed=1x", "-runs=1e3"):
            mode = [] if "sample" in flag else ["--hunt"]
            self.refuses(flag.partition("=")[0] + " needs a whole number", SMALL, *mode, flag)
        self.refuses("needs a number of seconds", SMALL, "--hunt", "--shrink_time=soon")

    def test_near_misses(self):
        self.refuses("did you mean --hunt?", SMALL, "--hnut")
        self.refuses("did you mean --hunt?", SMALL, "-hunt")
        self.refuses("did you mean --shrink=FILE?", SMALL, "--shrnk=x")
        self.refuses("did you mean --shrink_time=SECONDS?", SMALL, "--shrink-time=1")
        self.refuses("did you mean -runs=5", SMALL, "--runs=5")
        self.refuses("did you mean Small?", "--property=Smal")

    def test_flags_of_the_code_under_test_are_left_alone(self):
        self.assertIn("Done 5 runs", self.fuzzer(PASSES, "--log_level=3", "-runs=5").err)

    def test_incomplete_and_conflicting_flags(self):
        self.refuses("choose a property with --property=NAME:", "--check=1")
        self.refuses("--shrink needs a value", SMALL, "--shrink", "file")
        self.refuses("cannot be used together", SMALL, "--hunt", "--sample=1")
        self.refuses("need a command", SMALL, "--json=report.json")

    def test_shrinking_an_input_that_does_not_fail(self):
        shrink = "--shrink=" + self.write_int("input", 7)
        self.refuses("input does not fail: Small passes", SMALL, shrink)
        self.refuses("input does not fail: RejectsAll rejects it", "--property=RejectsAll", shrink)
        self.assertEqual(self.files(), ["input"])

    def test_sampling_a_property_that_rejects_everything(self):
        self.refuses("rejected all 1000 cases", "--property=FiltersAll", "--sample=1")

    def test_generator_misuse_is_no_failure(self):
        place = marked_line("targets/cases.cc", "EmptyRange")
        self.write("input", b"")
        for mode in ("-runs=5", "input", "--hunt", "--sample=1", "--show=input", "--shrink=input"):
            self.refuses(f", at {place}", "--property=EmptyRange", mode)
        self.assertEqual(self.files(), ["input"])


class Progress(CasesTest):
    def test_log_gets_plain_lines(self):
        result = self.fuzzer(SMALL, "--shrink=" + self.write_int("input", 777))
        self.assertRegex(result.err, r"\A(confute: [ -~]+\n){3,}\Z")
        self.assertNotIn("confute: ", result.out)

    def test_terminal_gets_one_line_that_is_redrawn_and_erased(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = self.command(SMALL, "--shrink=" + self.write_int("input", 777))
        process = self.start(command, stderr=terminal, env={**os.environ, "TERM": "xterm"})
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:
            pass  # How Linux says that the other end is closed.
        self.assertIn("n = 100,", self.finish(process, 0).out)
        self.assertRegex(shown, rb"\A(\r\x1b\[Kconfute: [ -~]+){3,}\r\x1b\[K\Z")


class LibFuzzerModes(CasesTest):
    def assert_found_small(self, *arguments: str) -> dict:
        [failure] = self.hunt(*arguments)
        self.assertEqual(values(failure), {"n": "100"})
        return failure

    def test_hunt_fills_a_corpus_and_keeps_its_seeds(self):
        self.write("my corpus/seed", b"")
        self.fuzzer(PASSES, "--hunt", "-runs=500", "my corpus")
        self.assertIn("my corpus/seed", self.files("my corpus/*"))
        self.assertGreater(len(self.files("my corpus/*")), 1)

    def test_hunt_finds_a_failing_seed(self):
        seed = self.write_int("corpus/seed", 777)
        [crash] = self.assert_found_small(SMALL, "-runs=0", "corpus")["inputs"]
        self.assertEqual(self.read(crash), self.read(seed))

    def test_hunt_over_files(self):
        files = self.write_int("good", 7), self.write_int("bad", 777)
        self.assertEqual(self.assert_found_small(SMALL, *files)["inputs"], ["bad"])

    def test_hunt_in_fork_mode(self):
        failure = self.assert_found_small(SMALL, "-fork=1", "--out=out")
        self.assertEqual(failure["inputs"], self.files("out/crash-*"))

    def test_hunt_in_fork_mode_with_spaces_in_its_folder(self):
        failure = self.assert_found_small(SMALL, "-fork=1", "--out=my results")
        self.assertEqual(failure["inputs"], self.files("my results/crash-*"))

    def test_closed_descriptors_silence_only_the_code_under_test(self):
        plain = self.fuzzer("--property=Noisy", "-close_fd_mask=3", code=77)
        self.assertRegex(plain.err, r"Noisy\(\n    n = \d+,\n\)\nTo shrink")
        self.assert_found_small("--property=Noisy", "-close_fd_mask=3")
        self.assertNotIn("noise\n", plain.out + plain.err + self.last.out + self.last.err)
        self.assertIn("n = 100,", self.last.out)


if __name__ == "__main__":
    unittest.main()
