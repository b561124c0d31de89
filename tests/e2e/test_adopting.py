"""Harnesses that were written for libFuzzer alone."""

import re
import unittest

from harness import FIXTURES, Failure, FuzzerTest, command_after, free_names, marked_line

SOURCE = "targets/harness.cc"


def texts(failure: Failure) -> list[str]:
    return [value["text"] for value in failure["values"]]


class Provider(FuzzerTest):
    program = FIXTURES / "e2e_adopted"

    def confirm(self, bug: str, failures: list[Failure]) -> Failure:
        """The one failure, whose file must fail with clang's own provider too."""
        [failure] = failures
        original = [str(FIXTURES / "e2e_unadopted"), f"--bug={bug}", failure["file"]]
        process = self.start(original, env={"ASAN_OPTIONS": "symbolize=0:exitcode=77"})
        self.finish(process, 77)
        return failure

    def shrunk(self, bug: str, content: bytes) -> Failure:
        return self.confirm(bug, self.shrink(self.write("input", content), f"--bug={bug}"))

    def test_magic_values_fall_quickly_and_the_rest_shrinks_to_zero(self) -> None:
        failure = self.confirm("magic", self.hunt("--bug=magic", "-runs=2000"))
        self.assertEqual(texts(failure), ["0", r'"a\\b"', "77777777", "-1234567890123"])
        self.assertEqual(free_names(failure), [f"{marked_line(SOURCE, 'other')} ConsumeIntegral"])
        self.assertNotIn("CONFUTE_REGRESSION", self.last.out)

    def test_floats_shrink_to_simple_values(self) -> None:
        failure = self.shrunk("floats", b"\x11\x22\x33\xa7" + b"\x35" * 19)
        self.assertEqual(texts(failure), ["0.0", "0.0", '"first"', "2.5"])

    def test_turns_of_different_lengths_are_deleted(self) -> None:
        turns = [bytes([1, kind]) + b"\x55" * (2 * (kind % 7)) for kind in (6, 3, 7, 5, 6, 2, 8)]
        failure = self.shrunk("flag_loop", b"".join(turns)[::-1])
        self.assertEqual(texts(failure), ["true", "7", "true", "8", "0"])

    def test_turns_that_run_to_the_end_of_the_input_are_deleted(self) -> None:
        failure = self.shrunk("size_loop", bytes(range(3, 250, 6)) + b"\x11\x11")
        self.assertEqual(texts(failure), ["1000", "1000"])

    def test_bytes_outside_the_provider_are_kept(self) -> None:
        failure = self.shrunk("parts", b"P\x33\x33" + b"unread, and far too long" + b"\xf0!")
        self.assertEqual(self.read(failure["file"]), b"P\0\1" + bytes(7) + b"\x85!")
        self.assertEqual(texts(failure)[:4], ['"P"', '"!"', r'"\x00\x01"', "5"])

    def test_a_failure_that_no_values_explain_is_shrunk_as_bytes(self) -> None:
        self.assertEqual(texts(self.shrunk("peeks", b"padding\xf3")), [r'"\x81"'])

    def test_a_read_stays_short_if_that_is_the_bug(self) -> None:
        failure = self.shrunk("short_read", b"abc")
        self.assertEqual(texts(failure), [r'"\x00"'])
        self.assertEqual(failure["location"], marked_line(SOURCE, "short read"))

    def test_a_value_past_the_end_of_the_input_still_shrinks_to_zero(self) -> None:
        self.assertEqual(texts(self.shrunk("starved", b"Ke")), ['"K000"', "0"])

    def test_raw_bytes_lie_in_an_allocation_of_their_size(self) -> None:
        failure = self.shrunk("overflow", b"Read one byte too many")
        self.assertEqual(texts(failure), ['"R"'])
        self.assertEqual(failure["location"], marked_line(SOURCE, "overflow"))
        self.assertIn("or any longer one that starts the same", self.last.out)

    def test_a_plain_run_prints_values_and_a_command_that_works(self) -> None:
        log = self.fuzzer("--bug=starved", self.write("input", b"Kept\5\0\0\x80"), code=77).err
        self.assertRegex(log, r'ConsumeBytesAsString = "Kept",\n.* ConsumeIntegral = 5,')
        self.assertIn('"K000"', self.shell(command_after("To shrink and explain it:", log)).out)

    def test_minus_one_keeps_an_input_out_of_the_corpus(self) -> None:
        (self.folder / "corpus").mkdir()
        self.assertIn("saw x", self.fuzzer("--bug=rejects", "-runs=3000", "corpus").err)
        self.assertEqual([f for f in self.files("corpus/*") if self.read(f)[:1] == b"x"], [])
        shown = self.fuzzer("--bug=rejects", "--show=" + self.write("input", b"x")).out
        self.assertIn("rejected, because the harness returned -1", shown)

    def test_samples_are_in_range(self) -> None:
        out = self.fuzzer("--bug=magic", "--sample=20").out
        name = f"{marked_line(SOURCE, 'code')} ConsumeIntegralInRange"
        codes = {int(code) for code in re.findall(name + r" = (\d+),", out)}
        self.assertGreater(len(codes), 10)
        self.assertTrue(all(1000 <= code <= 10**8 for code in codes))

    def test_check_needs_no_coverage(self) -> None:
        self.fuzzer("--bug=size_loop", "--check=2000", "--json=report.json", code=1)
        self.assertEqual(texts(self.confirm("size_loop", self.failures())), ["1000", "1000"])

    def test_minimize_crash(self) -> None:
        crash = self.write("input", b"Kept" + b"?" * 50)
        self.fuzzer("--bug=starved", "-minimize_crash=1", "-runs=100", "-exact_artifact_path=least",
                    crash)
        self.assertEqual(self.read("least"), b"K000\0\0\0\x80")


class InC(FuzzerTest):
    program = FIXTURES / "e2e_adopted_c"

    def test_its_own_mutator_and_crossover_run(self) -> None:
        [failure] = self.hunt("-runs=2000")
        self.assertEqual(texts(failure), ['"mut8both"'])

    def test_it_lacks_the_counters_of_unused_features(self) -> None:
        """libFuzzer would scan them after every run."""
        self.assertRegex(self.fuzzer("-runs=0").err, r"INFO: \d\d Extra Counters")


if __name__ == "__main__":
    unittest.main()
