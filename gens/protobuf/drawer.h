// Fills a message from choices.
#pragma once

#include <confute/source.h>

#include "gens/protobuf/overrides.h"
#include "gens/protobuf/plan.h"

namespace confute::internal::proto {

// Makes one node, with a labelled child for each field or oneof. `message` must be empty.
void DrawMessage(Source& source, uint32_t label, const MessagePlan& plan, const Override* overrides,
                 Message& message);

}  // namespace confute::internal::proto
