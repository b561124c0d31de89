// Finds the choices from which DrawMessage makes a message.
#pragma once

#include <confute/internal/choice_list.h>

#include "gens/protobuf/overrides.h"
#include "gens/protobuf/plan.h"

namespace confute::internal::proto {

bool DictateMessage(const Message& message, const MessagePlan& plan, const Override* overrides,
                    ChoiceList& out);

}  // namespace confute::internal::proto
