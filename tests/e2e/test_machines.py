"""The examples of state machines: each bug is found and shrunk, and its cure raises no alarm."""

import re
import unittest

from harness import EXAMPLES, Failure, FuzzerTest, bug_id, values


def calls(failure: Failure) -> list[str]:
    return re.findall(r"\b([A-Z]\w+)\{", values(failure)["program"])


def switches(failure: Failure) -> int:
    return values(failure)["program"].count(".point")


class Machines(FuzzerTest):
    def find(self, example: str, name: str, seed: int = 1) -> list[Failure]:
        self.program = EXAMPLES / example
        return self.hunt(f"--property={name}", "-runs=1000000", f"-seed={seed}")

    def assert_passes(self, name: str) -> None:
        self.fuzzer(f"--property={name}", "-runs=10000")
        self.fuzzer(f"--property={name}", "--check=3000")

    def test_ticket_machine(self):
        [failure] = self.find("ticket_machine", "Parallel")
        self.assertEqual((calls(failure), switches(failure)), (["Take", "Take"], 1))
        self.assertRegex(self.last.out, r"thread 0 +\| thread 1\n")
        self.assertRegex(self.last.out, r"switched out before an atomic store at ticket_machine.cc:13")
        self.assertIn("Take{} -> 1: the model expects 2", self.last.out)
        self.assertEqual({line.get("thread") for line in failure["trace"]}, {None, 0, 1})
        self.assert_passes("Sequential")
        self.assert_passes("ParallelLocked")

    def test_a_crash_file_fails_every_time(self):
        [failure] = self.find("ticket_machine", "Parallel")
        [crash] = failure["inputs"]
        for i in range(1000):
            self.write(f"copies/{i}", self.read(crash) + bytes(200) + str(i).encode())
        self.fuzzer("--property=Parallel", "--triage=copies", "--out=out", "--json=triage.json")
        self.assertEqual([len(bug["inputs"]) for bug in self.failures("triage.json")], [1000])
        again = self.fuzzer("--property=Parallel", failure["file"], code=77)
        self.assertEqual(bug_id(again.err), failure["id"])

    def test_lru_cache(self):
        for failure in self.find("lru_cache", "Evicts"):
            self.assertEqual(calls(failure)[:-1], ["Put"] * 4)
            free = [part["name"] for part in failure["values"][0]["parts"] if part["free"]]
            self.assertEqual(free, [f"program.steps[{i}].value" for i in range(4)])
        self.assertIn("// model = {.capacity = 2, .entries = {{.key = 0, .value = 0}}}", self.last.out)
        self.assert_passes("EvictsCorrected")

    def test_lock_free_stack(self):
        # Now and then a schedule gets stuck at more calls, so this judges the median of three.
        failures = [self.find("lock_free_stack", "Pops", seed)[0] for seed in (1, 2, 3)]
        failure = sorted(failures, key=lambda failure: len(calls(failure)))[1]
        self.assertLessEqual(len(calls(failure)), 7)
        self.assertLessEqual(switches(failure), 3)
        self.assert_passes("PopsCorrected")

    def test_bank(self):
        [failure] = self.find("bank", "Transfers")
        self.assertEqual(failure["kind"], "deadlock")
        self.assertEqual((calls(failure), switches(failure)), (["Transfer", "Transfer"], 1))
        self.assert_passes("TransfersCorrected")


if __name__ == "__main__":
    unittest.main()
