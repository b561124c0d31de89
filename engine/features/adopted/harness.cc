#include "engine/features/adopted/harness.h"

#include <unistd.h>

#include <cstdlib>

#include "engine/features/adopted/provider_codec.h"
#include "engine/features/adopted/provider_recorder.h"
#include "engine/support/files.h"
#include "engine/support/msan.h"

namespace confute::internal {
namespace {

void RunHarness(Chooser& chooser, const void* context) {
  int result = 0;
  {
    const ProviderRecorder recorder(chooser);
    if (!BeginBody()) return;
    result = CallHarness(static_cast<const Harness*>(context)->test_one_input, recorder.data(),
                         recorder.size());
    // libFuzzer makes this check, but on a copy that the harness never sees.
    if (recorder.WasOverwritten()) {
      WriteAll(STDERR_FILENO, "confute: the harness overwrites its const input\n");
      std::abort();
    }
  }
  if (result == -1) chooser.Reject("the harness returned -1");
}

}  // namespace

Property AdoptedProperty(const Harness& harness) {
  return {.name = "LLVMFuzzerTestOneInput",
          .file = "",
          .line = 0,
          .run = RunHarness,
          .context = &harness,
          .draws_in_body = true,
          .codec = &ProviderCodec(),
          .is_harness = true};
}

}  // namespace confute::internal
