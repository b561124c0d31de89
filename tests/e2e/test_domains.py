"""Every value of a domain can be reached: long ones, each NaN, and new ones in each random case."""

import struct
import unittest

from harness import FIXTURES, FuzzerTest, values


class Sizes(FuzzerTest):
    program = FIXTURES / "e2e_cases"

    def test_a_size_that_is_compared_with_is_soon_tried(self):
        for name in ["LongText", "LongList", "LongSet", "LongInner", "LongInRange", "LongThenMagic"]:
            with self.subTest(name):
                self.fuzzer(f"--property={name}", "-runs=2000", code=77)

    def test_a_size_is_reached_with_no_hint(self):
        self.fuzzer("--property=LongUnseen", "-runs=100000", code=77)

    def test_a_value_after_many_is_varied(self):
        self.fuzzer("--property=AfterManyDraws", "-runs=200", code=77)

    def test_a_given_length_is_obeyed(self):
        self.fuzzer("--property=LongList", "-runs=20000", "-max_len=4096")

    def test_other_processes_reach_sizes_too(self):
        self.fuzzer("--property=LongList", "-fork=1", "-runs=2000", code=77)

    def test_random_cases_are_long_now_and_then(self):
        self.fuzzer("--property=LongList", "--check=10000", "--shrink_time=0", code=1)


class Nans(FuzzerTest):
    program = FIXTURES / "e2e_cases"

    def imported(self, file: str) -> bytes:
        self.fuzzer("--property=Reals", f"--import={file}", "--out=inputs")
        [path] = self.files("inputs/*")
        return self.read(path)

    def test_a_signalling_nan_is_found_shrunk_and_shown(self):
        [failure] = self.hunt("--property=Widens", "-runs=20000")
        self.assertEqual(values(failure), {"x": "SNAN(0x1)"})

    def test_payloads_survive_export_and_import(self):
        content = struct.pack("<IQ", 0xFF80000F, 0x7FF8000000000007)
        self.write("in/nans", content)
        self.fuzzer("--property=Reals", "--export=in", "--out=text")
        self.assertRegex(self.read("text/nans.txt").decode(), r"single = -snan15f\b.*\nwide = nan7\b")
        self.assertEqual(self.imported("text"), content)

    def test_nan_as_text_is_the_quiet_one(self):
        self.write("text/nans.txt", b"confute 1\nsingle = -nan\nwide = nan\n")
        self.assertEqual(self.imported("text"), struct.pack("<IQ", 0xFFC00000, 0x7FF8 << 48))


class RandomCases(FuzzerTest):
    program = FIXTURES / "e2e_cases"

    def cases(self, name: str, count: int) -> list[str]:
        self.fuzzer(f"--property=Lists{name}", f"--check={count}")
        lines = self.read("cases.txt").decode().splitlines()
        self.assertEqual(len(lines), count)
        return lines

    def test_cases_of_a_large_domain_differ(self):
        for name in ["Word", "Double", "Text", "Vector", "Set", "Draws"]:
            with self.subTest(name):
                self.assertGreaterEqual(len(set(self.cases(name, 10_000))), 9_500)

    def test_edge_values_come_early(self):
        self.assertLessEqual({"0", "1", str(2**64 - 1)}, set(self.cases("Word", 100)))

    def test_a_longer_run_starts_as_a_shorter_one(self):
        self.assertEqual(self.cases("Vector", 2_000)[:500], self.cases("Vector", 500))

    def test_few_valid_cases_are_repeated(self):
        self.assertEqual(len(set(self.cases("Digit", 1_000))), 10)


if __name__ == "__main__":
    unittest.main()
