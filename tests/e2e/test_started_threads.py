"""Under THREADS, the threads of any property are scheduled, and their memory is checked."""

import itertools
import os
import unittest

from harness import FIXTURES, Failure, FuzzerTest, bug_id, free_names, marked_line, values


def line(mark: str) -> str:
    return marked_line("targets/started_threads.cc", mark)


class StartedTest(FuzzerTest):
    program = FIXTURES / "e2e_started_threads"

    def find(self, name: str, kind: str, decisions: int | None = 1) -> Failure:
        [failure] = self.hunt(f"--property={name}", "-runs=50000")
        self.assertEqual(failure["kind"], kind)
        self.assertEqual(failure["failed_runs"], failure["runs"])
        if decisions is not None:
            self.assertEqual(len(failure.get("schedule", "").split()), decisions)
        return failure

    def assert_all_pass(self, *names: str) -> None:
        for name in names:
            with self.subTest(name):
                self.fuzzer(f"--property={name}", "-runs=1000")


class Orders(StartedTest):
    def test_values_and_schedule_shrink_together(self):
        failure = self.find("LostUpdate", "check")
        self.assertEqual(values(failure), {"first": "0", "more": "{0, 0}"})
        self.assertIn(f"switched out before an atomic store at {line('second step')}", self.last.out)

    def test_a_schedule_takes_nothing_from_the_values(self):
        self.assertEqual(values(self.find("TakesRest", "check")), {"text": "{0, 0, 0}"})
        self.assertEqual(values(self.find("DrawsInBody", "check")), {"number": "100"})

    def test_six_philosophers(self):
        self.fuzzer("--property=Philosophers", "-runs=5000", code=77)
        failure = self.find("Philosophers", "deadlock", decisions=None)
        self.assertEqual(failure["location"], line("second fork"))
        self.assertEqual(failure["message"].count("held by thread T"), 6)
        self.assert_all_pass("OrderedPhilosophers")

    def test_a_pool_is_scheduled_wherever_it_is_made(self):
        for name in ["LocalPool", "FixturePool", "LazyPool"]:
            with self.subTest(name):
                flags = [f"--property={name}", f"-artifact_prefix={name}-"]
                found = self.fuzzer(*flags, "-runs=50000", code=77)
                [crash] = self.files(f"{name}-crash-*")
                self.assertEqual(bug_id(self.fuzzer(*flags, crash, code=77).err), bug_id(found.err))
                self.assertEqual(values(self.find(name, "check")), {"is_right": "false"})

    def test_correct_threads_pass(self):
        self.assert_all_pass("RightPools", "Detached", "Exceptions", "ReusedStacks", "ReadyAtExit", "Clocks")

    def test_an_exported_case_keeps_its_schedule(self):
        failure = self.find("LostUpdate", "check")
        self.assertIn(f'confute_schedule = "{failure["schedule"]}"', failure["regression"])
        self.write("kept/case", self.read(failure["file"]))
        self.fuzzer("--property=LostUpdate", "--export=kept", "--out=text")
        self.fuzzer("--property=LostUpdate", "--import=text", "--out=again")
        self.assertEqual([self.read(file) for file in self.files("again/*")], [self.read("kept/case")])

    def test_an_input_from_before_schedules_keeps_its_values(self):
        for end in [b"", b"1.2>2\5\0\xc0threads"]:
            shown = self.fuzzer("--property=TakesRest", "--show=" + self.write("input", b"\1\2\3" + end))
            self.assertIn("text = {1, 2, 3},", shown.out)

    def test_random_cases_vary_the_schedule(self):
        self.fuzzer("--property=Philosophers", "--check=5000", code=1)

    def test_only_a_property_without_threads_is_proved(self):
        self.assertIn("so it is proved", self.fuzzer("--property=NoThreads", "--exhaust").out)
        self.assertIn("its threads can run in other orders", self.fuzzer("--property=Philosophers", "--exhaust").out)


class Memory(StartedTest):
    def test_a_race_shows_both_stacks(self):
        failure = self.find("RelaxedFlag", "data-race", decisions=0)
        self.assertEqual(failure["location"], line("consume"))
        self.assertIn(f"races with a write by thread T1 at {line('publish')}", failure["message"])
        self.assertRegex(self.last.out, f"The earlier access:\n.*{line('publish')}.*\n.*{line('call publish')}")

    def test_a_copy_can_race(self):
        self.assertIn(line("copy"), self.find("CopyRace", "data-race", decisions=0)["message"])

    def test_a_field_of_a_local_variable_can_race(self):
        self.assertIn(line("local field"), self.find("LocalFieldRace", "data-race", decisions=0)["message"])

    def test_ordered_and_annotated_accesses_pass(self):
        self.assert_all_pass("ReleasedFlag", "NeighbouringBytes", "Annotated")

    def test_freed_memory(self):
        self.assertEqual(self.find("UseAfterFree", "use-after-free")["location"], line("use"))
        self.assertRegex(self.last.out, f"Freed at:\n.*{line('free')}")
        self.assertIn("double free", self.find("DoubleFree", "use-after-free")["message"])

    def test_a_stale_read_is_named(self):
        self.assertEqual(free_names(self.find("StaleRead", "check")), ["unused"])
        self.assertIn(f"reads the stale value 0, though the newest is 42, at {line('stale')}", self.last.out)

    def suppressing(self, name: str, text: bytes, code: int) -> str:
        self.write("my races.txt", text)
        environment = {**os.environ, "TSAN_OPTIONS": "verbosity=0:suppressions='my races.txt'"}
        return self.fuzzer(f"--property={name}", "-runs=20", code=code, env=environment).err

    def test_suppressions(self):
        self.suppressing("RelaxedFlag", b"race:Publish", 0)
        self.suppressing("RelaxedFlag", b"\xef\xbb\xbf# Ours.\r\n\r\nmutex:x\r\n RACE : started_*.cc$ \r\n", 0)
        self.suppressing("GlobalRace", b"race:racy_total\n", 0)
        self.suppressing("RelaxedFlag", b"race:^Publish$\nrace:Other\n", 77)
        self.assertIn("my races.txt:2: expected", self.suppressing("RelaxedFlag", b"\nPublish\n", 2))


class Waits(StartedTest):
    def test_spurious_events(self):
        self.find("SpuriousWakeUp", "check")
        self.assertIn("wakes spuriously", self.last.out)
        self.find("SpuriousFailure", "check")
        self.assertIn("fails a weak compare-exchange spuriously", self.last.out)

    def test_a_missing_notification(self):
        self.find("MissingNotify", "deadlock", decisions=0)
        self.find("SleepsAfterSpinning", "deadlock", decisions=None)

    def test_posix_rules(self):
        self.assert_all_pass("SpecialMutexes", "PrefersReaders", "OtherFutexWakes", "BarrierAndCancel")
        self.find("PrefersWriters", "deadlock")

    def test_abseil(self):
        self.find("AbseilLostUpdate", "check")
        self.assert_all_pass("AbseilPrimitives")

    def test_only_an_endless_loop_is_a_livelock(self):
        self.fuzzer("--property=LongWork", "-runs=1")
        log = self.fuzzer("--property=NeverReady", "-runs=1", code=77).err
        self.assertIn(f"livelock at {line('never ready')}", log)

    def test_a_wait_that_cannot_be_controlled_is_named(self):
        log = self.fuzzer("--property=WaitsOnPipe", "-runs=1", code=2).err
        self.assertRegex(log, f"cannot control what a thread waits for.* at {line('pipe')}")


def bits(count: int, but: str = "") -> set[str]:
    return {"".join(outcome) for outcome in itertools.product("01", repeat=count)} - {but}


# What C++20 allows, but for the load buffering that needs a store from the future.
LITMUS = [
    ("SbRelaxed SbAcquireRelease SbSequentialStores", bits(2)),
    ("SbSequential SbFences SbFenceAndSequential", bits(2, but="00")),
    ("MpRelaxed MpOnlyRelease MpOnlyAcquire MpOneFence", bits(2)),
    ("MpAcquireRelease MpFences MpFenceAndAcquire", bits(2, but="10")),
    ("IriwAcquireRelease", bits(4)),
    ("IriwSequential IriwFences", bits(4, but="1010")),
    ("WrcRelaxed", bits(3)),
    ("WrcAcquireRelease", bits(3, but="110")),
    ("TwoWritesRelease", {"11", "12", "21", "22"}),
    ("TwoWritesSequential TwoWritesFences", {"12", "21", "22"}),
    ("LoadBuffering", bits(2, but="11")),
    ("CoherenceOfReads", {"00", "01", "02", "11", "12", "22"}),
    ("CoherenceOfWriteAndRead", {"11", "12", "22"}),
    ("CoherenceOfReadAndWrite", {"01", "02", "21"}),
    ("UpdatesAreAtomic", {"015", "105", "056", "506", "567", "657"}),
    ("SequenceOfUpdates", {"00", "01", "11", "21"}),
    ("SequenceBrokenByStore", {"00", "01", "11", "20", "21"}),
]


class Litmus(StartedTest):
    def test_exactly_the_allowed_outcomes_are_seen(self):
        for names, allowed in LITMUS:
            for name in names.split():
                with self.subTest(name):
                    runs = 6000 if name.startswith("Iriw") else 2000
                    seen = self.fuzzer(f"--property={name}", f"-runs={runs}").out
                    self.assertEqual(set(seen.split()), allowed)


if __name__ == "__main__":
    unittest.main()
