"""The shrunk cases in corpus/<example>/<Property>/ still reach their own bugs."""

import unittest

from harness import EXAMPLES, ROOT, FuzzerTest

BOOKS_DIFFER = ("check", "feed.cc:21", "check handler.books() == at_the_exchange")
# The kind, the location and the first line of the message, for each example's property.
BUGS = {
    "bank/Transfers": ("deadlock", "bank.cc:22", "deadlock"),
    "demo/HtmlRoundTrips": (
        "check", "demo.cc:30", "check UnescapeHtml(EscapeHtml(text, escape_quotes)) == text"),
    "divides/Divides": ("ubsan", "divides.cc:9", "division by zero"),
    "exchange_feed/Defect1": ("check", "feed.cc:40", "check handler.last() >= last_sent"),
    "exchange_feed/Defect2": (
        "check", "feed.cc:19", "check handler.last() <= security.last_number()"),
    "exchange_feed/Defect3": BOOKS_DIFFER,
    "exchange_feed/Defect4": ("check", "feed.cc:41", "check handler.cache().empty()"),
    "exchange_feed/Defect5": BOOKS_DIFFER,
    "exchange_feed/Defect6": BOOKS_DIFFER,
    "exchange_feed/Defect7": BOOKS_DIFFER,
    "lru_cache/Evicts": ("check", "lru_cache.cc:84", "Erase disagrees with the model"),
    "stack_machine/OptimizingKeepsTheResult": (
        "check", "stack_machine.cc:83", "check stack == program.result"),
    "ticket_machine/Parallel": (
        "check", "ticket_machine.cc:54", "no order of the calls fits the model"),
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
