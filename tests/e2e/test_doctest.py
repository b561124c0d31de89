"""Under doctest each property is a test, and a failed assertion fails the case."""

import os
import re
import unittest
from xml.etree import ElementTree

from harness import FIXTURES, FuzzerTest, marked_line, values

SOURCE = "targets/frameworks.cc"


class TestProgram(FuzzerTest):
    program = FIXTURES / "e2e_doctest"
    list_flag = "--list-test-cases"
    only = "--test-case={}"
    without = "--test-case-exclude={}"
    xml_flags = ["--reporters=xml"]

    def output(self, *arguments: str, code: int | None = 0) -> str:
        process = self.start([str(self.program), *arguments], env={**os.environ, "CONFUTE_OUT": "out"})
        # The frameworks differ in what their exit codes count.
        return process.communicate()[0].decode() if code is None else self.finish(process, code).out

    def test_each_property_is_a_test(self):
        names = re.findall(r"Confute\.(\w+)", self.output(self.list_flag, code=None))
        self.assertEqual(sorted(names), ["Branches", "Checks", "Fails", "Passes"])
        self.assertNotIn("Checks", self.output(self.only.format("Confute.Passes")))

    def test_a_failure_goes_to_the_frameworks_reporter(self):
        out = self.output(self.only.format("Confute.Checks"), *self.xml_flags, code=None)
        report = "".join(ElementTree.fromstring(out).itertext())
        self.assertIn(f"at {marked_line(SOURCE, 'property')}\n", report)
        self.assertIn("n = 100,", report)
        self.assertEqual(len(self.files("out/Checks/*")), 1)

    def test_assertions_fail_the_case(self):
        out = self.output(self.without.format("Confute.*"))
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
