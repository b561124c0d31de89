"""Seeds, fixtures, views, loops and functions, as a fuzzer treats them."""

import unittest

from harness import EXAMPLES, FIXTURES, FuzzerTest, marked_line, values


class Parameters(FuzzerTest):
    program = FIXTURES / "e2e_parameters"

    def test_seeds_are_tried_first(self):
        [failure] = self.hunt("--property=Seeded", "-runs=5")
        self.assertEqual(values(failure), {"word": '"open sesame"', "level": "5"})

    def test_seeds_join_the_corpus(self):
        self.write("corpus/mine", b"")
        self.hunt("--property=Seeded", "-runs=0", "corpus")
        contents = sorted(self.read(file) for file in self.files("corpus/*"))
        self.assertEqual(contents, [b"", b"\x08harmless\x01", b"\x0bopen sesame\x07"])

    def test_a_seed_outside_its_generator_is_an_error(self):
        place = marked_line("targets/parameters.cc", "bad seed")
        self.assertEqual(
            self.fuzzer("--property=BadlySeeded", code=2).err,
            f"confute: the seed at {place} is not a case of BadlySeeded: "
            "level: 12 is not in [0, 9]\n",
        )

    def test_a_fixture_is_set_up_once_however_often_workers_crash(self):
        [failure] = self.hunt("--property=CrashesWithFixture")
        self.assertEqual(values(failure), {"x": "101"})
        self.assertEqual(self.read("journal"), b"set up\ntorn down\n")

    def test_a_read_past_a_short_view_is_seen(self):
        [failure] = self.hunt("--property=ReadsPastView")
        self.assertEqual(failure["message"], "heap-buffer-overflow")
        self.assertEqual(values(failure), {"text": '"00"'})

    def test_a_report_lists_turns_and_calls(self):
        [failure] = self.hunt("--property=CallsInTurns")
        self.assertEqual(
            values(failure),
            {"is_open": "<function>", "visits[0].door": "3", "visits[0].is_open(3)": "true"},
        )

    def test_a_filter_that_never_passes_is_an_error(self):
        log = self.fuzzer("--property=NeverPasses", "--hunt", "-runs=10000", code=2).err
        self.assertRegex(log, r"rejected all \d+ cases, most often because gen::Filter")


class Grammars(FuzzerTest):
    program = EXAMPLES / "grammars"

    def test_json(self):
        [failure] = self.hunt("--property=CompactJsonStaysAsItIs")
        self.assertIn(values(failure)["json"], (r'"{\"\\\\\":\" \"}"', r'"[\"\\\\\",\" \"]"'))

    def test_arithmetic(self):
        [failure] = self.hunt("--property=CalculatorIsRight")
        self.assertIn('"0-0+1"', values(failure)["expression"])


if __name__ == "__main__":
    unittest.main()
