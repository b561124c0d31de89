// The pass for pipelines of stages, run alone.

#include <confute/internal/program_layout.h>

#include "engine/features/stages/stages.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

Numbers DrawStage(Source& s) {
  ChooserOf(s).OpenGroup({0, kStageType});
  Numbers events = DrawNumbers(s);
  ChooserOf(s).Close();
  return events;
}

// The second stage decides the fate of each packet of the first.
TEST_PASS(DeleteAcrossStages, FromBothAtOnce, "([1, 7]) ([4, 5])", "([7]) ([5])") {
  const Numbers packets = DrawStage(s);
  const Numbers fates = DrawStage(s);
  for (size_t i = 0; i < packets.size() && i < fates.size(); ++i)
    CONFUTE_CHECK(packets[i] != 7 || fates[i] != 5);
}

}  // namespace
}  // namespace confute::internal::pass_test
