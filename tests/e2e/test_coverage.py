"""--coverage says which lines a corpus reaches, and what blocks the rest."""

import json
import os
import platform
import re
import unittest

from harness import FIXTURES, FuzzerTest, marked_line

SOURCE = "targets/campaigns.cc"


@unittest.skipUnless(platform.machine() == "x86_64", "coverage by line needs x86-64")
class Coverage(FuzzerTest):
    program = FIXTURES / "e2e_campaigns"

    def cover(self, name, *arguments, **options):
        flags = (f"--property={name}", "--coverage=corpus", "--out=out", "--json=report.json")
        self.last = self.fuzzer(*flags, *arguments, **options)
        return json.loads(self.read("report.json"))

    def fuzz(self, name):
        (self.folder / "corpus").mkdir()
        self.fuzzer(f"--property={name}", "-runs=5000", "corpus")

    def assert_lines(self, expected):
        [record] = self.read("out/coverage.lcov").decode().split("SF:")[1:]
        self.assertRegex(record, f"^/.*{SOURCE}\n")
        counts = {f"campaigns.cc:{line}": hit == "1" for line, hit in re.findall(r"^DA:(\d+),(\d)$", record, re.M)}
        self.assertEqual({mark: counts.get(marked_line(SOURCE, mark)) for mark in expected}, expected)

    def test_lines_and_the_blocker(self):
        self.fuzz("Bounded")
        report = self.cover("Bounded")
        self.assert_lines({"always": True, "blocker": True, "behind": False, "check": False})
        first = report["blockers"][0]
        self.assertEqual(first["location"], marked_line(SOURCE, "blocker"))
        self.assertEqual(first["argument"], "size")
        self.assertIn(first["operands"][1], ("500", "501"))
        self.assertIn("HandleHugeSize", first["functions_behind"][0])
        self.assertRegex(self.last.out, r"compares size with 50\d, but its generator goes no higher than 100")
        self.assertIn("Classify(&quot;&lt;b&gt;loud", self.read("out/coverage.html").decode())

    def test_a_hunt_ends_with_its_blockers(self):
        result = self.fuzzer("--property=Bounded", "--hunt", "-runs=5000", "--json=report.json")
        self.assertIn(f"1. {marked_line(SOURCE, 'blocker')}", result.out)
        self.assertEqual(json.loads(self.read("report.json"))["blockers"][0]["argument"], "size")

    def test_crashes_and_hangs_count_up_to_where_they_got(self):
        for name in "abch":
            self.write(f"corpus/{name}", name.encode())
        report = self.cover("Stops", "-timeout=1", env={**os.environ, "STOP": "1"})
        self.assertEqual((report["coverage"]["inputs"], report["coverage"]["failing_inputs"]), (4, 2))
        self.assert_lines({"before crash": True, "after crash": False, "hang": True, "after hang": False})

    def test_generators_in_the_way(self):
        self.fuzz("Picky")
        rejection, alternative = self.cover("Picky")["obstacles"]
        self.assertRegex(rejection, r"random cases were rejected, because .*n % 4 != 1")
        self.assertRegex(alternative, "Alternative 1 of either.* never drawn")

    def test_operands_have_the_sign_of_their_value(self):
        self.write("corpus/1", b"\1")
        self.assertIn("with 3000000000, but its generator goes no higher", self.cover("Magic")["obstacles"][0])

    def test_an_adopted_harness_has_lines_of_its_own(self):
        self.program = FIXTURES / "e2e_text_harness"
        self.write("corpus/a", b"a")
        self.fuzzer("--coverage=corpus")
        self.assertIn(b"FNDA:1,LLVMFuzzerTestOneInput", self.read("coverage.lcov"))

    def test_mistakes(self):
        (self.folder / "empty").mkdir()
        self.write("corpus/a", b"a")
        self.write("coverage.html", b"mine")
        mistakes = {"missing": "cannot read missing", "empty": "empty holds no inputs", "corpus": "is not Confute's"}
        for corpus, message in mistakes.items():
            self.assertIn(message, self.fuzzer("--property=Stops", f"--coverage={corpus}", code=2).err)
        self.assertEqual(self.read("coverage.html"), b"mine")


if __name__ == "__main__":
    unittest.main()
