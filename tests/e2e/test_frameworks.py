"""A failed assertion of doctest or Catch2 fails the case, with its expression."""

import unittest

from harness import FIXTURES, FuzzerTest, marked_line, values

SOURCE = "targets/frameworks.cc"


class Frameworks(FuzzerTest):
    def check_test_program(self, name: str) -> None:
        out = self.finish(self.start([str(FIXTURES / name)]), 0).out
        self.assertRegex(out, rf"at {marked_line(SOURCE, 'check')}\n    (CHECK\( ?)?n < 100\b")
        self.assertIn("with 100 < 100\nForAll(\n    arg1 = 100,", out)
        self.assertIn("told to", out)

    def test_doctest(self):
        self.check_test_program("e2e_doctest")

    def test_catch2(self):
        self.check_test_program("e2e_catch2")

    def test_doctest_in_a_fuzzer(self):
        self.program = FIXTURES / "e2e_doctest_fuzzer"
        for name, text in {"Checks": "n < 100", "Fails": "too large"}.items():
            [failure] = self.hunt(f"--property={name}")
            self.assertIn(text, failure["message"])
            self.assertEqual(values(failure), {"n": "100"})


if __name__ == "__main__":
    unittest.main()
