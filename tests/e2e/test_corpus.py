"""The shrunk cases in corpus/<example>/<Property>/ still reach their bugs."""

import unittest

from harness import EXAMPLES, ROOT, FuzzerTest


class Corpus(FuzzerTest):
    def test_each_case_still_fails(self):
        cases = sorted((ROOT / "corpus").glob("*/*/shrunk-*"))
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case):
                self.program, name = EXAMPLES / case.parents[1].name, case.parent.name
                shown = self.fuzzer(f"--property={name}", "--check=1", str(case), code=1).out
                self.assertIn(f"{name} passed 0 random cases", shown)


if __name__ == "__main__":
    unittest.main()
