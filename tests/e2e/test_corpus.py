"""The shrunk cases in corpus/<example>/<Property>/ still reach their own bugs."""

import unittest

from harness import EXAMPLES, ROOT, FuzzerTest

# The kind, the location and the first line of the message, for each example's property.
BUGS = {
}


class Corpus(FuzzerTest):
    def test_each_case_still_fails(self):
        cases = sorted((ROOT / "corpus").glob("*/*/shrunk-*"))
        self.assertEqual([f"{case.parents[1].name}/{case.parent.name}" for case in cases], list(BUGS))
        for case, bug in zip(cases, BUGS.values()):
            with self.subTest(case):
                self.program, name = EXAMPLES / case.parents[1].name, case.parent.name
                flags = (f"--property={name}", "--check=1", "--shrink_time=0", "--json=report.json")
                shown = self.fuzzer(*flags, str(case), code=1).out
                self.assertIn(f"{name} passed 0 random cases", shown)
                failure = self.failures()[0]
                headline = failure["message"].splitlines()[0]
                self.assertEqual((failure["kind"], failure["location"], headline), bug)


if __name__ == "__main__":
    unittest.main()
