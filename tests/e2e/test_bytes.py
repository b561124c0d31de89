"""The structure within raw inputs and strings: sizes, checksums, words, and the notes on them."""

import os
import unittest
from unittest import mock

from harness import FIXTURES, Failure, FuzzerTest, values
from record_files import FORMATS, nested


def marks(failure: Failure, role: str) -> list[tuple[int, int, list[tuple[int, int]]]]:
    """Where the first value has this role, and what each such span is of."""
    return [
        (span["begin"], span["end"], [(of["begin"], of["end"]) for of in span.get("of", [])])
        for span in failure["values"][0]["bytes"]
        if span["role"] == role
    ]


class Records(FuzzerTest):
    program = FIXTURES / "e2e_records"

    def use(self, form: str) -> None:
        self.enterContext(mock.patch.dict(os.environ, FORMAT=form))

    def test_a_kilobyte_of_nested_records_shrinks_to_the_minimum(self) -> None:
        for form in FORMATS:
            with self.subTest(form):
                self.use(form)
                [failure] = self.shrink(self.write("input", nested(form, b"BUG", seed=2)))
                self.assertEqual(self.read(failure["file"]), nested(form, b"BUG"))

    def test_lengths_and_checksums_are_marked(self) -> None:
        self.use("crc")
        [failure] = self.shrink(self.write("input", nested("crc", b"BUG")))
        contents = [[(7, 24)], [(10, 20)], [(13, 16)]]
        lengths = [(5, 7, contents[0]), (8, 10, contents[1]), (11, 13, contents[2])]
        self.assertEqual(marks(failure, "length"), lengths)
        sums = [(16, 20, contents[2]), (20, 24, contents[1]), (24, 28, contents[0])]
        self.assertEqual(marks(failure, "checksum"), sums)
        self.assertEqual(marks(failure, "free"), [])
        passing = bytes.fromhex(failure["values"][0]["nearest_passing_hex"])
        self.assertIn(passing, [nested("crc", word) for word in (b"CUG", b"BVG", b"BUH")])
        self.assertIn("|RECS.........BUG|\n        //       ^^ ^^ ^^ ^^ ^^ LL LL ^^", self.last.out)
        self.assertIn("// C at 0x10-0x13: a checksum that depends on 0x0D-0x0F\n", self.last.out)

    def test_content_grows_within_sizes_and_checksums(self) -> None:
        for form in ("crc", "digest", "strict", "decimal"):
            with self.subTest(form):
                self.setUp()
                self.use(form)
                self.write("corpus/sample", nested(form, b"x"))
                self.fuzzer("corpus", "-runs=300000", code=77)

    def test_it_takes_the_repairs_to_get_past_a_digest(self) -> None:
        self.use("digest")
        self.write("corpus/sample", nested("digest", b"x"))
        self.fuzzer("corpus", "-runs=50000", "--confute_without=repair", "--confute_without=comparison")


class Typed(FuzzerTest):
    program = FIXTURES / "e2e_strings"

    def test_a_sum_in_another_argument_follows_its_string(self) -> None:
        [failure] = self.hunt("--property=Signed", "-runs=50000")
        self.assertEqual(values(failure), {"payload": '"abc"', "sum": "440920331"})
        self.assertEqual(failure["values"][0]["checksums_in"], ["sum"])
        self.assertIn("// sum holds a checksum of this value", self.last.out)

    def test_a_byte_that_an_assumption_limits_is_not_free(self) -> None:
        [failure] = self.hunt("--property=Assumed", "-runs=200000")
        self.assertEqual(marks(failure, "varies"), [(3, 4, [])])
        self.assertEqual(marks(failure, "free"), [(4, 6, [])])
        self.assertNotIn("free_tail", failure["values"][0])

    @unittest.skipUnless(os.uname().machine == "x86_64", "words are found in x86-64 code only")
    def test_a_word_is_taken_from_the_programs_own_table(self) -> None:
        [failure] = self.hunt("--property=Keyword", "-runs=20000")
        self.assertEqual(values(failure), {"word": '"zeppelin"'})

    def test_bytes_that_can_spell_an_exception_are_not_all_free(self) -> None:
        [failure] = self.hunt("--property=Exception", "-runs=200000")
        self.assertEqual(marks(failure, "exact"), [(0, 3, []), (13, 14, [])])
        free = {at for begin, end, _ in marks(failure, "free") for at in range(begin, end)}
        self.assertLessEqual({4, 5, 6, 7}, free)
        self.assertNotIn(3, free)
        self.assertFalse(free >= {8, 9, 10, 11, 12})
        self.assertIn("// |to=a000000000;|\n        //  ^^^~....", self.last.out)


if __name__ == "__main__":
    unittest.main()
