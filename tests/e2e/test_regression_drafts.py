"""The regression test that ends a report compiles, fails, and passes once the bug is fixed."""

import os
import unittest

from harness import FIXTURES, HERE, FuzzerTest, build_project

FROM_VALUES = ["Integers", "Floats", "Strings", "Containers", "Composites", "Enums"]
FROM_BYTES = ["Extremes", "Variants", "Unprintable", "DrawsInBody"]


class Drafts(FuzzerTest):
    program = FIXTURES / "e2e_drafts"

    def draft(self, name: str) -> str:
        [failure] = self.hunt(f"--property={name}")
        draft = failure["regression"]
        macro = "CONFUTE_REGRESSION" if name in FROM_VALUES else "CONFUTE_REGRESSION_INPUT"
        self.assertTrue(draft.startswith(f"{macro}({name}, "), draft)
        self.assertIn(f"\n    {draft}\n", self.last.out)
        return draft

    def test_pasted_drafts_fail_until_the_bug_is_fixed(self):
        lines = (HERE / "targets" / "drafts.cc").read_text().splitlines()
        line_of = {}
        for name in FROM_VALUES + FROM_BYTES:
            lines.append(self.draft(name))
            line_of[name] = len(lines)
        source = self.folder / self.write("pasted.cc", "\n".join([*lines, ""]).encode())
        build = self.folder / "build"
        build_project("pasted", build, SOURCE=source, ENGINE=FIXTURES / "engine.cmake")

        self.program = build / "pasted"
        for name, line in line_of.items():
            with self.subTest(lines[line - 1]):
                arguments = (f"--property={name}", "-runs=0")
                log = self.fuzzer(*arguments, code=1).err
                self.assertIn(f"The regression at pasted.cc:{line} still fails.", log)
                self.assertIn(f"{name} failed: check ", log)
                self.fuzzer(*arguments, env={**os.environ, "FIXED": "1"})
        hunt = ("--property=Variants", "--hunt", "--keep_going", "--json=report.json")
        log = self.fuzzer(*hunt, "-runs=500", code=1)
        self.assertIn("still fails", log.err)
        self.assertIn("Bug 1 of 1", log.out)
        self.assertEqual(len(self.failures()), 2)
        self.assertIn("No other failure", self.fuzzer(*hunt, "-runs=1", code=1).out)
        self.assertEqual(len(self.failures()), 1)


if __name__ == "__main__":
    unittest.main()
