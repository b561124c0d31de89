"""The same as test_doctest.py, for the frameworks that take long to compile."""

import unittest

import test_doctest
from harness import FIXTURES, FuzzerTest, marked_line


class Catch2(test_doctest.TestProgram):
    program = FIXTURES / "e2e_catch2"
    list_flag = "--list-tests"
    only = "{}"
    without = "~{}"
    xml_flags = ["--reporter", "xml"]


class BoostTest(FuzzerTest):
    def test_assertions_fail_the_case(self):
        out = self.finish(self.start([str(FIXTURES / "e2e_boost_test")]), 0).out
        self.assertIn(f"expectation at {marked_line('targets/boost_test.cc', 'check')}\n", out)
        self.assertIn("arg1 = 100,", out)


if __name__ == "__main__":
    unittest.main()
