"""--triage and --keep_going."""

import json
import os
import random
import signal
import struct
import unittest

from harness import FIXTURES, FuzzerTest, values, wait_until

MENDED = FIXTURES / "e2e_crowd_mended"


class Crowd(FuzzerTest):
    program = FIXTURES / "e2e_crowd"

    def triage(self, name, *arguments):
        self.last = self.fuzzer(
            f"--property={name}", "--triage=in", "--out=out", "--json=report.json", *arguments
        )
        return json.loads(self.read("report.json"))

    def groups(self, report):
        """The simplest case of each bug, with the first letters of its files' names."""
        return {
            ", ".join(values(bug).values()): "".join(sorted({path[3] for path in bug["inputs"]}))
            for bug in report["failures"]
        }

    def write_orders(self, letter, kind, count):
        rng = random.Random(kind)
        for number in range(count):
            orders = [(rng.choice([0, 2, 3, 4]), rng.randrange(256)) for _ in range(8)]
            orders[rng.randrange(8)] = (kind + 8 * rng.randrange(32), rng.randrange(201, 256))
            self.write(f"in/{letter}{number}", b"".join(bytes([1, *order]) for order in orders))

    def test_causes_at_one_check_stay_apart(self):
        self.write_orders("a", 1, 20)
        self.write_orders("b", 6, 3)
        report = self.triage("Totals")
        self.assertEqual(
            self.groups(report),
            {"{{.kind = 1, .amount = 101}}": "a", "{{.kind = 6, .amount = 201}}": "b"},
        )
        self.assertEqual(len({bug["id"] for bug in report["failures"]}), 2)
        self.assertRegex(self.last.out, r"\n1 +20 +crowd.cc:\d+ +check Total.*\n2 +3 ")
        for bug in report["failures"]:
            self.fuzzer("--property=Totals", bug["file"], code=77)

    def test_a_lone_cause_does_not_slide_to_a_simpler_one(self):
        self.write_orders("b", 6, 10)
        self.assertEqual(self.groups(self.triage("Totals")), {"{{.kind = 6, .amount = 201}}": "b"})

    def test_causes_on_ordinary_branches_stay_apart(self):
        for number in range(5):
            self.write(f"in/c{number}", struct.pack("<?2h", True, 30000 + number, 9000))
        self.assertEqual(self.groups(self.triage("Branches")), {"true, 128, 0": "c"})
        for number in range(5):
            self.write(f"in/a{number}", struct.pack("<?2h", False, 30000 + number, 9000))
        self.assertEqual(
            self.groups(self.triage("Branches")), {"true, 128, 0": "c", "false, 1, 32767": "a"}
        )

    def test_causes_that_need_different_values_stay_apart(self):
        for number in range(5):
            self.write(f"in/x{number}", bytes([150, number]))
            self.write(f"in/y{number}", bytes([number, 77]))
        self.assertEqual(self.groups(self.triage("Pairs")), {"150, 0": "x", "0, 77": "y"})

    def test_a_second_build_splits_what_it_fixes_in_part(self):
        for number in range(5):
            self.write(f"in/l{number}", bytes([150 + number]))
            self.write(f"in/h{number}", bytes([250 + number]))
        self.assertEqual(self.groups(self.triage("Ranges")), {"100": "hl"})
        report = self.triage("Ranges", f"--against={MENDED}")
        self.assertEqual(self.groups(report), {"100": "l", "200": "h"})
        fixed = {values(bug)["x"]: bug["fixed"] for bug in report["failures"]}
        self.assertEqual(fixed, {"100": True, "200": False})
        self.assertEqual(self.last.out.count("In the second build: check "), 1)

    def test_a_second_build_without_the_sanitizers_is_an_error(self):
        self.write("in/a", b"")
        self.program = FIXTURES / "e2e_failures_sanitized"
        name = self.fuzzer("--list").out.split()[0]
        flags = (f"--property={name}", "--triage=in", f"--against={FIXTURES / 'e2e_failures'}")
        self.assertIn("lacks the sanitizer address", self.fuzzer(*flags, code=2).err)

    def test_a_bad_second_build_is_an_error(self):
        self.write("in/a", b"\xff")
        for program, message in [
            ("missing", "cannot run the second build missing"),
            ("/bin/true", "was not built with Confute"),
            (FIXTURES / "e2e_cases", "says: no property is named Ranges"),
        ]:
            result = self.fuzzer("--property=Ranges", "--triage=in", f"--against={program}", code=2)
            self.assertIn(message, result.err)
        self.write("old", b"#!/bin/bash\nprintf c >&100\n")
        (self.folder / "old").chmod(0o755)
        result = self.fuzzer("--property=Ranges", "--triage=in", "--against=old", code=2)
        self.assertIn("build both with one release", result.err)

    def test_a_fix_must_hold_for_later_draws(self):
        self.write("in/l", bytes([150]))
        self.write("in/h", bytes([250]))
        report = self.triage("DrawsOn", f"--against={MENDED}")
        fixed = {values(bug)["x"]: bug["fixed"] for bug in report["failures"]}
        self.assertEqual(fixed, {"100": True, "200": False})
        self.assertIn("it draws more values, and fails on some: check !is_strict", self.last.out)

    def test_a_new_argument_fixes_nothing(self):
        self.write("in/a", b"\xff")
        [bug] = self.triage("Reshaped", f"--against={MENDED}")["failures"]
        self.assertEqual((bug["fixed"], bug["not_comparable"]), (False, "it also draws is_strict"))
        self.assertIn("fixes 0 of 1 bug, with 1 not comparable.", self.last.out)

    def test_every_input_is_accounted_for_and_none_is_changed(self):
        contents = {
            "in/abort": b"\1",
            "in/deep/er/a copy\n$(odd)": b"\1",
            "in/hang": b"\2",
            "in/hog": b"\3",
            "in/empty": b"",
            "in/huge": bytes(17 << 20),
            **{f"in/flaky{number}": bytes([4, number]) for number in range(8)},
        }
        for path, content in contents.items():
            self.write(path, content)
        os.symlink("nowhere", self.folder / "in/dangling")
        report = self.triage("Moods", "-timeout=1", "-rss_limit_mb=200", "--shrink_time=0")

        bugs = {bug["kind"]: bug["inputs"] for bug in report["failures"]}
        self.assertEqual(bugs["abort"], ["in/abort", "in/deep/er/a copy\n$(odd)"])
        self.assertEqual((bugs["timeout"], bugs["out-of-memory"]), (["in/hang"], ["in/hog"]))
        self.assertIn("in/empty", report["passing"])
        flaky, unreadable = ([row["file"] for row in report[key]] for key in ("flaky", "unreadable"))
        self.assertGreaterEqual(len(flaky), 4)
        self.assertEqual(sorted(unreadable), ["in/dangling", "in/huge"])
        failing = [path for bug in report["failures"] for path in bug["inputs"]]
        listed = [*failing, *report["passing"], *flaky, *unreadable]
        self.assertEqual(sorted(listed), sorted([*contents, "in/dangling"]))
        self.assertEqual({path: self.read(path) for path in contents}, contents)

    def test_it_resumes_without_redoing_work(self):
        for number in range(12):
            self.write(f"in/{number}", bytes([100 + number, 5]))
        options = {"env": {**os.environ, "LOG_RUNS": "1"}}
        arguments = ("--property=Moods", "--triage=in", "--out=out", "--jobs=1", "--json=report.json")

        def runs():
            return self.read("runs").split()

        self.write("runs", b"")
        for stop, code, moods in [(signal.SIGKILL, -signal.SIGKILL, 3), (signal.SIGINT, 130, 6)]:
            process = self.start(self.command(*arguments), **options)
            self.assertTrue(wait_until(lambda: len(set(runs())) >= moods))
            process.send_signal(stop)
            self.finish(process, code)
        self.assertIn("going on from", self.fuzzer(*arguments, **options).err)
        self.assertEqual(len(json.loads(self.read("report.json"))["passing"]), 12)
        # Ten runs of each, and each stop may cut one input's runs short.
        self.assertLessEqual(len(runs()), 10 * (12 + 2))
        self.assertEqual(self.files("out/.*"), [])

    def test_keep_going_reports_each_bug_once(self):
        (self.folder / "corpus").mkdir()
        failures = self.hunt("--property=Layers", "--keep_going", "-runs=3000", "corpus")
        self.assertCountEqual(
            [tuple(values(failure).values()) for failure in failures],
            [("1", "0"), ("1000", "0"), ("2000", "777777")],
        )
        self.assertEqual(self.last.err.count("INITED"), 1)
        self.fuzzer("--property=Layers", "-runs=0", "corpus")

    def test_keep_going_ends_when_its_time_is_up(self):
        self.hunt("--property=Layers", "--keep_going", "-max_total_time=1", "--out=out")
        self.assertEqual(self.files("out/.*"), [])


if __name__ == "__main__":
    unittest.main()
