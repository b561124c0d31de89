"""The same as test_doctest.py, for Catch2, whose main takes long to compile."""

import unittest

import test_doctest
from harness import FIXTURES


class Catch2(test_doctest.TestProgram):
    program = FIXTURES / "e2e_catch2"


if __name__ == "__main__":
    unittest.main()
