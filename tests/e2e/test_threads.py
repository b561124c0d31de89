"""Schedules find races and stuck threads, raise no false alarms, and replay exactly."""

import unittest

from harness import FIXTURES, Failure, FuzzerTest, bug_id, marked_line, values


class ScheduleTest(FuzzerTest):
    source: str

    def line(self, mark: str) -> str:
        return marked_line(f"targets/{self.source}", mark)

    def find(self, name: str, kind: str, switches: int = 1) -> Failure:
        [failure] = self.hunt(f"--property={name}", "-runs=200000")
        self.assertEqual(failure["kind"], kind)
        in_program = values(failure).get("schedule", "").count(".point")
        self.assertEqual(in_program + len(failure.get("schedule", "").split()), switches)
        return failure

    def assert_all_pass(self, *names: str) -> None:
        for name in names:
            with self.subTest(name):
                self.fuzzer(f"--property={name}", "-runs=3000")


class Unchanged(ScheduleTest):
    program = FIXTURES / "e2e_threads"
    source = "threads.cc"

    def test_a_lost_update_shrinks_to_one_switch_at_its_line(self):
        self.find("AtomicRace", "check")
        self.assertIn(f"switched out before an atomic store at {self.line('atomic')}", self.last.out)

    def test_a_data_race_needs_no_switch(self):
        self.assertEqual(self.find("PlainRace", "data-race", switches=0)["location"], self.line("count"))
        self.find("WriteUnderReadLock", "data-race", switches=0)

    def test_a_race_that_needs_three_switches(self):
        self.find("Zigzag", "check", switches=3)

    def test_a_failure_inside_a_call(self):
        check = self.find("CheckInCall", "check", switches=2)
        self.assertEqual(check["location"], self.line("check in call"))
        exception = self.find("ThrowInCall", "exception", switches=2)
        self.assertEqual(exception["location"], self.line("throw in call"))

    def test_locks_exclude(self):
        self.assert_all_pass("Mutex", "SharedMutex", "RecursiveMutex", "TimedMutex", "ScopedLock")
        self.assert_all_pass("PosixSemaphore", "Once")

    def test_waits_end(self):
        self.assert_all_pass("Condition", "Semaphore", "LatchAndFuture", "HoursPass")

    def test_spinning_is_no_livelock(self):
        self.assert_all_pass("SpinLock", "TicketLock", "CompareExchange")

    def test_each_thread_has_its_own_variables(self):
        self.assert_all_pass("ThreadLocal")

    def test_a_deadlock_says_who_waits_for_what(self):
        self.find("LockOrder", "deadlock")
        self.assertIn(f"waits for mutex 1, held by thread 0 at {self.line('b then a')}", self.last.out)
        self.assertIn(f"waits for mutex 2, held by thread 1 at {self.line('a then b')}", self.last.out)

    def test_a_mutex_that_was_locked_before_the_schedule(self):
        failure = self.find("LeftLocked", "deadlock", switches=0)
        self.assertIn("thread 0 waits for mutex 1, held by thread 0", failure["message"])
        self.fuzzer("--property=SharesWithStartedThread", "-runs=10")

    def test_a_lost_wake_up(self):
        failure = self.find("LostWakeUp", "deadlock")
        self.assertEqual(failure["location"], self.line("lost wake-up"))
        self.assertIn("thread 0 waits for condition variable 1", failure["message"])

    def test_a_livelock_is_folded(self):
        self.assertEqual(self.find("AfterYou", "livelock")["location"], self.line("after you"))
        self.assertIn(self.last.out.count(f"spins at {self.line('after you')}"), range(4, 9))
        self.assertIn("more like those", self.last.out)

    def test_a_crash_file_fails_in_a_new_process(self):
        for name in ["RaceAfterStatic", "LockOrder", "AfterYou"]:
            with self.subTest(name):
                flags = [f"--property={name}", f"-artifact_prefix={name}-"]
                found = self.fuzzer(*flags, "-runs=200000", code=77)
                [crash] = self.files(f"{name}-crash-*")
                self.assertEqual(bug_id(self.fuzzer(*flags, crash, code=77).err), bug_id(found.err))

    def test_a_child_of_fork_starts_threads_of_its_own(self):
        self.fuzzer("--property=Forks", "-runs=5")

    def test_switches_are_coverage(self):
        self.fuzzer("--property=Mutex", "-runs=3000", str(self.folder))
        self.assertGreater(len(self.files()), 8)


class LibraryTypes(ScheduleTest):
    program = FIXTURES / "e2e_thread_types"
    source = "thread_types.cc"

    def test_correct_code_passes(self):
        self.assert_all_pass("Mutex", "SharedMutex", "Waits", "SpinLock")

    def test_they_work_outside_a_schedule(self):
        self.fuzzer("--property=Unscheduled", "-runs=50")

    def test_a_race_across_a_yield(self):
        self.find("WriteUnderReadLock", "check")
        self.assertIn(f"switched out in a yield at {self.line('yield')}", self.last.out)

    def test_asan_sees_what_a_switch_exposes(self):
        self.assertEqual(self.find("UseAfterFree", "asan")["location"], self.line("use after free"))

    def test_only_a_real_leak_is_found(self):
        self.assertEqual(self.find("Leak", "leak")["location"], self.line("leak"))
        self.fuzzer("--property=Mutex", "--check=200")

    def test_a_thread_can_wait_for_itself(self):
        failure = self.find("Relock", "deadlock", switches=0)
        self.assertEqual(failure["location"], self.line("relock"))
        self.assertIn("thread 0 waits for mutex 1, held by thread 0", failure["message"])

    def test_the_watchdog_names_a_lock_that_has_no_point(self):
        log = self.fuzzer("--property=StandardMutex", "-runs=200000", code=2).err
        self.assertRegex(log, f"Build with THREADS.* blocked in std::unique_lock.* at {self.line('lock')}")


if __name__ == "__main__":
    unittest.main()
