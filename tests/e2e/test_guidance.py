"""Comparisons, labels and scores lead the fuzzer to what coverage alone would not."""

import re
import unittest

from harness import FIXTURES, FuzzerTest, free_names, values

# Runs in which each must fall. They leave room for other compilers and versions of libFuzzer.
PUZZLES = {
    **dict.fromkeys(["Magic64", "Word", "Ranged", "Nested", "Switch"], 200),
    **dict.fromkeys(["Narrow", "Converted", "CaseBlind", "Twins", "Framed", "Request"], 1_000),
    **dict.fromkeys(["Affine", "Ops6", "Keyed", "Lookup", "Variant"], 10_000),
    **dict.fromkeys(["Ascending", "Window"], 100_000),
}


class Puzzles(FuzzerTest):
    program = FIXTURES / "e2e_puzzles"

    def test_each_is_solved(self):
        for name, runs in PUZZLES.items():
            with self.subTest(name):
                log = self.fuzzer(f"--property={name}", f"-runs={runs}", code=77).err
                self.assertIn(f"{name} failed: check", log)

    def test_a_seeded_run_repeats(self):
        logs = [self.fuzzer("--property=Keyed", "-runs=10000", code=77).err for _ in range(2)]
        first, second = (re.findall(r"^#\d+\s+\w+\s+cov: \d+", log, re.MULTILINE) for log in logs)
        self.assertGreater(len(first), 3)
        self.assertEqual(first, second)

    def test_value_profile_still_sees_each_comparison(self):
        def features(*flags):
            log = self.fuzzer("--property=Nested", "--confute_without=comparison", *flags).err
            return int(re.findall(r" ft: (\d+)", log)[-1])

        self.assertGreater(features("-runs=300", "-use_value_profile=1"), features("-runs=300") + 20)


class Guidance(FuzzerTest):
    program = FIXTURES / "e2e_guidance"

    def test_labels_and_scores_find_what_coverage_cannot(self):
        self.fuzzer("--property=Unguided", "-runs=500000")
        self.fuzzer("--property=Labelled", "-runs=500000", code=77)
        self.fuzzer("--property=Scored", "-runs=500000", code=77)

    def test_whole_strings_prefixes_and_substrings(self):
        [failure] = self.hunt("--property=Words", "-runs=20000")
        self.assertEqual(values(failure), {"a": '"first word"', "b": '"second:"', "c": '"third word"'})

    def test_a_dictionary_reaches_strings(self):
        self.fuzzer("--property=Hashed", "-runs=20000")
        self.write("words.dict", b'"open sesame"\n')
        self.fuzzer("--property=Hashed", "-runs=200000", "-dict=words.dict", code=77)

    def test_a_magic_value_that_passes_vetoes_the_mark(self):
        [failure] = self.hunt("--property=OneValuePasses", "-runs=100")
        self.assertEqual(free_names(failure), [])

    def test_a_word_that_passes_vetoes_a_free_tail(self):
        [failure] = self.hunt("--property=OneTailPasses", "-runs=20000")
        self.assertEqual(values(failure), {"path": '"/"'})
        self.assertNotIn("free_tail", failure["values"][0])

    def test_values_beyond_the_default_length(self):
        log = self.fuzzer("--property=AfterAPage", "-runs=200", "-max_len=4096").err
        self.assertIn("Pass -max_len=", log)
        self.fuzzer("--property=AfterAPage", "-runs=20000", code=77)
        [failure] = self.hunt("--property=AfterAPage", "-runs=20000")
        self.assertEqual(values(failure)["n"], "100")

    def test_statistics(self):
        log = self.fuzzer("--property=Parity", "-runs=5000", "--stats").err
        total = int(re.findall(r"Parity ran (\d+) cases", log)[0])
        rows = {name: int(count) for count, name in re.findall(r"^ +(\d+) +[\d.]+%  (.*)$", log, re.MULTILINE)}
        self.assertEqual(set(rows), {"CONFUTE_ASSUME(x % 8 != 0) was false", "even", "odd\\x1b[31m"})
        self.assertEqual(sum(rows.values()), total)
        self.assertRegex(log, r"redraw_number +\d+ +\d+")
        self.assertNotIn("warning", log)
        self.assertNotIn("Parity ran", self.fuzzer("--property=Parity", "-runs=500").err)

    def test_a_property_that_rejects_nearly_everything_is_warned_of(self):
        log = self.fuzzer("--property=Picky", "-runs=500", "--hunt").err
        self.assertRegex(log, r"warning: Picky rejected .* CONFUTE_ASSUME\(std::hash.* % 1000 == 7\)")


if __name__ == "__main__":
    unittest.main()
