"""A failed assertion of doctest fails the case, with its expression."""

import unittest

from harness import FIXTURES, FuzzerTest, marked_line, values

SOURCE = "targets/frameworks.cc"


class TestProgram(FuzzerTest):
    program = FIXTURES / "e2e_doctest"

    def test_assertions_fail_the_case(self):
        out = self.finish(self.start([str(self.program)]), 0).out
        self.assertRegex(out, rf"at {marked_line(SOURCE, 'check')}\n    (CHECK\( ?)?n < 100\b")
        self.assertRegex(out, r"with 100 < +100\nForAll\(\n    arg1 = 100,")
        self.assertIn("told to", out)
        self.assertRegex(out, "cannot be used in the body.*Put ForAll inside")


class Fuzzer(FuzzerTest):
    program = FIXTURES / "e2e_doctest_fuzzer"

    def test_assertions_fail_the_case(self):
        for name, text in {"Checks": "n < 100", "Fails": "too large"}.items():
            [failure] = self.hunt(f"--property={name}")
            self.assertIn(text, failure["message"])
            self.assertEqual(values(failure), {"n": "100"})

    def test_subcases_are_refused(self):
        err = self.fuzzer("--property=Branches", "--exhaust", code=2).err
        self.assertIn("SUBCASE cannot be used in the body", err)


if __name__ == "__main__":
    unittest.main()
