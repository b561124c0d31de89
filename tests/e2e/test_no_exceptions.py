"""A fuzzer built with -fno-exceptions and -fno-rtti, under ASan and UBSan."""

import unittest

from harness import FIXTURES, FuzzerTest, marked_line, values


class WithoutExceptions(FuzzerTest):
    program = FIXTURES / "e2e_no_exceptions"

    def test_check(self):
        self.assertIn("Check(\n    items = {", self.fuzzer("--property=Check", code=77).err)
        [failure] = self.hunt("--property=Check")
        self.assertEqual(failure["kind"], "check")
        self.assertEqual(failure["location"], marked_line("targets/no_exceptions.cc", "Check"))
        self.assertEqual(values(failure), {"items": "{0, 0}"})

    def test_dropped_cases_neither_fail_nor_leak(self):
        for name in ("Assumes", "AssumesInHelper", "Filters", "FiltersInBody"):
            with self.subTest(name):
                log = self.fuzzer(f"--property={name}", "-runs=2000").err
                self.assertIn("Done 2000 runs", log)
                self.assertEqual(self.files(), [])

    def test_shrinking_keeps_to_cases_that_are_not_dropped(self):
        for name in ("AssumesThenFails", "FiltersThenFails"):
            with self.subTest(name):
                [failure] = self.hunt(f"--property={name}")
                self.assertEqual((failure["kind"], values(failure)), ("check", {"n": "11"}))

    def test_real_leak_is_still_found(self):
        for name in ("FiltersThenLeaks", "AssumesInHelperThenLeaks"):
            with self.subTest(name):
                [failure] = self.hunt(f"--property={name}")
                self.assertEqual((failure["kind"], values(failure)), ("leak", {"n": "11"}))


if __name__ == "__main__":
    unittest.main()
