// Puts each case of a THREADS program under the scheduler, from when it has a second thread.
#pragma once

namespace confute::internal {

void ScheduleAllCases();

// Call it on a thread whose ThreadLocals::may_begin_schedule is set.
void BeginScheduleOfCase();

}  // namespace confute::internal
