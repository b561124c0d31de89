"""A campaign shows its progress, keeps what it has found, and shares its time among properties."""

import json
import os
import pty
import signal
import unittest

from harness import FIXTURES, FuzzerTest, marked_line

SOURCE = "targets/campaigns.cc"
CHECK = marked_line(SOURCE, "check")
WRITE = marked_line(SOURCE, "write")
NAMES = ["Planted", "Bounded", "Picky", "Stops", "Magic"]
CAMPAIGN = ("--hunt", "--keep_going", "--out=out", "--json=report.json")


def planting(*bugs):
    return {"env": {**os.environ, **{bug: "1" for bug in bugs}}}


class CampaignTest(FuzzerTest):
    program = FIXTURES / "e2e_campaigns"

    def report(self):
        return json.loads(self.read("report.json"))

    def campaign(self, *arguments, bugs=(), code=0):
        self.last = self.fuzzer(*CAMPAIGN, *arguments, code=code, **planting(*bugs))
        return self.report()

    def await_line(self, stream, text):
        while text.encode() not in (line := stream.readline()):
            self.assertNotEqual(line, b"", f"the log ended before {text!r}")
        return line.decode()


class Resuming(CampaignTest):
    def test_bugs_and_totals_are_kept(self):
        arguments = ("--property=Planted", "-runs=3000")
        first = self.campaign(*arguments, bugs=["CHECK"], code=1)
        self.assertEqual(first["totals"]["runs"], 3000)
        corpus = self.files("out/campaign/Planted/corpus/*")

        both = self.campaign(*arguments, bugs=["CHECK", "WRITE"], code=1)
        self.assertEqual([bug["location"] for bug in both["failures"]], [WRITE, CHECK])
        self.assertGreaterEqual(both["totals"]["runs"], 6000)
        self.assertIn(f"{len(corpus)} files found in", self.last.err)

        mended = self.campaign(*arguments, bugs=["WRITE"], code=1)
        self.assertEqual([bug["location"] for bug in mended["failures"]], [WRITE])
        self.assertEqual([bug["location"] for bug in mended["no_longer_failing"]], [CHECK])
        self.assertRegex(self.read("out/triage.html").decode(), f"no longer fails<td>{CHECK}")

        self.assertEqual(len(self.campaign(*arguments)["no_longer_failing"]), 2)
        for crash in self.files("out/crash-*"):
            (self.folder / crash).unlink()
        self.assertEqual(self.campaign(*arguments)["no_longer_failing"], [])

    # These are the files of release 0.2, and must never change.
    def test_a_stored_campaign_opens(self):
        crash = "crash-5d1be7e9dda1ee8896be5b7e34a85ee16452a7b4"
        record = f'confute-failure-1\n"{crash}"\n"check" "1ffdf1ed0e65" "old.cc:29"\n"check n != 7"\n0 0 0 0\n'
        self.write(f"out/{crash}", b"\7")
        self.write("out/campaign/campaign.lock", b"")
        self.write(f"out/campaign/Planted/failures/{crash}", record.encode())
        self.write("out/campaign/Planted/verdicts/1ffdf1ed0e65", b"repeats\n")
        self.write("out/campaign/Planted/totals", b"confute-totals-1\n9000 35 3000 40 5 2\n35 5\n")
        report = self.campaign("--property=Planted", "-runs=0")
        self.assertEqual([bug["location"] for bug in report["no_longer_failing"]], ["old.cc:29"])
        self.assertEqual(report["totals"]["rejected"], 40)
        self.assertGreaterEqual(report["totals"]["seconds"], 9)
        self.assertGreaterEqual(report["totals"]["runs"], 3000)

    def test_a_kill_loses_no_announced_bug(self):
        for jobs in ("--jobs=1", "--jobs=2"):
            with self.subTest(jobs):
                self.setUp()
                process = self.start(self.command(*CAMPAIGN, "--property=Planted", jobs), **planting("WRITE"))
                self.await_line(process.stderr, "going on, though")
                process.kill()
                self.finish(process, -signal.SIGKILL)
                report = self.campaign("--property=Planted", "-runs=0", bugs=["WRITE"], code=1)
                self.assertEqual([bug["location"] for bug in report["failures"]], [WRITE])

    def test_a_bug_that_never_repeated_is_not_taken_as_mended(self):
        for runs in ("-runs=200", "-runs=0"):
            report = self.campaign("--property=Magic", runs, bugs=["STATE"], code=1)
            self.assertEqual([bug["reproducible"] for bug in report["failures"]], [False])
            self.assertEqual(report["no_longer_failing"], [])

    def test_one_process_at_a_time(self):
        process = self.start(self.command(*CAMPAIGN, "--property=Bounded"))
        self.await_line(process.stderr, "INITED")
        self.assertIn("another process is running", self.fuzzer(*CAMPAIGN, "--property=Bounded", code=2).err)

    def test_damaged_totals_are_named(self):
        self.write("out/campaign/Bounded/totals", b"confute-totals-1\n12 x\n")
        self.assertIn("is not Confute's", self.fuzzer(*CAMPAIGN, "--property=Bounded", code=2).err)
        self.write("out/campaign/campaign.lock", b"")
        self.assertIn("totals is damaged", self.fuzzer(*CAMPAIGN, "--property=Bounded", code=2).err)

    def test_triage_passes_over_the_state(self):
        self.campaign("--property=Planted", "-runs=3000", bugs=["CHECK"], code=1)
        self.fuzzer("--property=Planted", "--triage=out", "--json=report.json", **planting("CHECK"))
        self.assertEqual(self.report()["passing"], [])


class Status(CampaignTest):
    def test_log_and_totals_after_an_interrupt(self):
        for more in ([], ["--keep_going"], ["--keep_going", "--jobs=2"]):
            with self.subTest(more):
                process = self.start(self.command("--hunt", "--property=Picky", *more))
                line = self.await_line(process.stderr, "last new edge")
                self.assertRegex(line, r"^confute: .* runs \([\d,]+/s\), \d+% rejected, 0 distinct failures; \d+ edges")
                process.send_signal(signal.SIGINT)
                self.assertRegex(self.finish(process, 0).out, r"Totals for Picky: .* runs .* \d+% rejected")

    def test_terminal_is_redrawn(self):
        ours, theirs = pty.openpty()
        command = self.command("--hunt", "--property=Bounded")
        process = self.start(command, stderr=theirs, env={**os.environ, "TERM": "xterm"})
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            self.await_line(terminal, "\x1b[A\r\x1b[Kconfute: ")
            process.kill()
            process.communicate()

    def test_plain_run_has_no_status(self):
        log = self.fuzzer("--property=Bounded", "-runs=1000").err
        self.assertIn("NEW", log)
        self.assertNotIn("confute:", log)


class AllProperties(CampaignTest):
    def test_each_has_its_turn_and_its_bugs(self):
        report = self.campaign("-runs=80000", "--jobs=2", bugs=["CHECK"], code=1)
        properties = {each["property"]: each for each in report["properties"]}
        self.assertEqual(list(properties), NAMES)
        for name, each in properties.items():
            self.assertGreater(each["totals"]["runs"], 0)
            self.assertEqual([bug["location"] for bug in each["failures"]], [CHECK] * (name == "Planted"))
        self.assertAlmostEqual(sum(each["totals"]["runs"] for each in properties.values()), 80000, delta=500)
        page = self.read("out/triage.html")
        alone = self.campaign("--property=Planted", "-runs=0", bugs=["CHECK"], code=1)
        self.assertEqual(alone["failures"][0]["inputs"], properties["Planted"]["failures"][0]["inputs"])
        self.assertEqual(self.read("out/triage.html"), page)

    def test_it_ends_on_time(self):
        self.assertEqual(self.fuzzer("--hunt", "-max_total_time=1").out.count("Totals for"), len(NAMES))
        self.assertEqual(self.files(), [])

    def test_plain_hunt_stops_at_the_first_bug(self):
        self.assertIn(CHECK, self.fuzzer("--hunt", code=1, **planting("CHECK")).out)

    def test_a_corpus_is_for_one_property(self):
        self.write("corpus/a", b"")
        self.assertIn("--property=NAME", self.fuzzer("--hunt", "corpus", code=2).err)


class OtherTools(CampaignTest):
    def test_sarif(self):
        self.campaign("--property=Planted", "-runs=3000", bugs=["WRITE"], code=1)
        crash = self.files("out/crash-*")[0]
        self.fuzzer("--property=Planted", f"--shrink={crash}", "--sarif=one.sarif", **planting("WRITE"))
        for file in ("out/campaign/results.sarif", "one.sarif"):
            log = json.loads(self.read(file))
            [result] = log["runs"][0]["results"]
            place = result["locations"][0]["physicalLocation"]
            self.assertEqual(log["version"], "2.1.0")
            self.assertEqual(f"campaigns.cc:{place['region']['startLine']}", WRITE)
            self.assertRegex(place["artifactLocation"]["uri"], f"{SOURCE}$")
            self.assertIn("n = 9", result["message"]["text"])

    def test_pbt_stats(self):
        self.campaign("--property=Bounded", "-runs=2000")
        self.campaign("--property=Bounded", "-runs=0")
        cases = [json.loads(line) for line in self.read("out/campaign/cases.jsonl").splitlines()]
        self.assertGreater(len(cases), 10)
        for case in cases:
            self.assertEqual((case["type"], case["status"]), ("test_case", "passed"))
            self.assertEqual(case["features"]["size"], int(case["arguments"]["size"]))
            self.assertEqual("<b>loud</b>" in case["features"], case["arguments"]["is_loud"] == "true")
        self.assertIn("&lt;b&gt;loud", self.read("out/triage.html").decode())


if __name__ == "__main__":
    unittest.main()
