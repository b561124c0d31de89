// The features of the engine. They are listed, since a static library drops objects that only
// register themselves.

#include "engine/features/adopted/adopted.h"
#include "engine/features/bytes/bytes.h"
#include "engine/features/grammar/grammar.h"
#include "engine/features/large/large.h"
#include "engine/features/machines/machines.h"
#include "engine/features/schedules/schedules.h"
#include "engine/features/stages/stages.h"

namespace confute::internal {

std::span<const Feature* const> AllFeatures() {
  static constexpr const Feature* kFeatures[] = {
      &kAdoptedFeature,  &kBytesFeature,     &kGrammarFeature, &kLargeFeature,
      &kMachinesFeature, &kSchedulesFeature, &kStagesFeature,
  };
  return kFeatures;
}

}  // namespace confute::internal
