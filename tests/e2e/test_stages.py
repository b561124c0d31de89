"""The examples of staged generation: defects are found and shrunk, and suites are written."""

import json
import re
import signal
import unittest

from harness import EXAMPLES, ROOT, Failure, FuzzerTest, values, wait_until

SUITE = EXAMPLES / "exchange_suite"
STRATEGY = ROOT / "fuzz_targets/exchange_suite/strategy.yaml"


def events(failure: Failure) -> list[str]:
    return re.findall(r"\[\d+\] (\w+)\{", "".join(line["text"] for line in failure["trace"]))


class Properties(FuzzerTest):
    program = EXAMPLES / "exchange_feed"

    def test_each_defect_shrinks_to_a_few_events(self):
        for defect in range(1, 8):
            with self.subTest(defect=defect):
                failures = self.hunt(f"--property=Defect{defect}", "-runs=300000")
                self.assertIn(min(len(events(failure)) for failure in failures), range(2, 11))
                self.assertNotIn("ValuePrinter", self.last.out)

    def test_the_correct_handler_passes(self):
        for name in ("Correct", "CorrectIfIlliquid"):
            self.fuzzer(f"--property={name}", "-runs=10000")
        self.fuzzer("--property=CorrectWithFullBooks", "--check=300")

    def test_stack_machine(self):
        self.program = EXAMPLES / "stack_machine"
        [failure] = self.hunt("-runs=100000")
        self.assertNotIn("deadly signal", self.last.err)
        self.assertEqual(events(failure), ["Push", "Push", "Emit", "Emit"])
        self.assertIn(".code = {Op::kSwap, Op::kSubtract}", values(failure)["program"])
        self.assertIn("// program.operands[1].value = 1, fails for all", self.last.out)


@unittest.skipUnless(SUITE.exists(), "needs yaml-cpp")
class Suites(FuzzerTest):
    def suite(self, *arguments: str, code: int = 0):
        return self.finish(self.start([str(SUITE), *arguments]), code)

    def contents(self, folder: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_equal_settings_give_identical_files_in_cpp_and_yaml(self):
        for pipeline in ("standard", "wide"):
            settings = ("--max_tests=12", f"--pipeline={pipeline}")
            self.suite(f"--out={pipeline}", *settings)
            self.suite(f"--out=yaml {pipeline}/", f"--strategy={STRATEGY}", *settings)
            self.assertEqual(self.contents(pipeline), self.contents(f"yaml {pipeline}"))
        self.suite("--out=other", "--max_tests=12", "--seed=2")
        self.assertNotEqual(self.contents("wide"), self.contents("other"))

    def test_the_files(self):
        self.assertIn("Wrote 3 tests", self.suite("--out=s", "--pipeline=standard", "--max_tests=3", "--split").out)
        files = {name: json.loads(text) for name, text in self.contents("s").items()}
        self.assertEqual(len(files), 1 + 3 * 6)
        self.assertEqual(files["tests.json"]["tests"][0], {"name": "test_1", "file": "test_1.json"})
        test = files["test_1.json"]
        self.assertEqual(files["internal_test_1.json"], test["output"])
        packets = test["input"]["packets"]
        on_a = [packet for packet in packets if packet["Channel"] == "RefreshA"]
        self.assertEqual(files["channel_ref_a_test_1.json"]["packets"], on_a)
        sent = [message for packet in on_a for message in packet["Messages"]]
        self.assertEqual([message["MessageType"] for message in sent[:40]], ["New"] * 40)

        transitions = test["output"]["InternalTransitions"]
        books = next(each for each in transitions if each["MessageTime"] == 20)["Books"]
        self.assertEqual((books["Status"], books["BooksDepth"]), ("Publishable", 5))
        prices = {level["Price"] for kind in ("Multi", "Implied") for level in books[kind]["Buys"]}
        combined = [level["Price"] for level in books["Combined"]["Buys"]]
        self.assertEqual(combined, sorted(combined, reverse=True))
        self.assertEqual(combined[0], max(prices))
        self.assertEqual({json.dumps(level["NumOrders"]) for level in books["Implied"]["Buys"]}, {"{}"})

    def test_the_default_suite_reaches_every_transition(self):
        self.suite("--out=s", "--max_tests=30")
        kinds = set(re.findall(rb'"ChangeType":"([^"]+)"', b"".join(self.contents("s").values())))
        self.assertEqual(len(kinds), 6, kinds)

    def test_nothing_is_lost_or_half_written(self):
        self.write("used/mine", b"mine")
        self.assertIn("is in use", self.suite("--out=used", code=2).err)
        self.write("bad.yaml", STRATEGY.read_bytes().replace(b"level: 1..5", b"level: 2..5"))
        said = self.suite("--out=new", "--strategy=bad.yaml", code=2).err
        self.assertIn("Add's precondition: it would outrank the level above", said)

        process = self.start([str(SUITE), "--out=new", f"--strategy={STRATEGY}", "--pipeline=short"])
        self.assertTrue(wait_until(lambda: self.files("new*/test_2.json")))
        process.send_signal(signal.SIGINT)
        self.finish(process, code=2)
        self.assertEqual(self.files("**/*"), ["bad.yaml", "used", "used/mine"])


if __name__ == "__main__":
    unittest.main()
