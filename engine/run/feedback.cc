#include "engine/run/feedback.h"

namespace confute::internal {

constinit Feedback feedback{};

}  // namespace confute::internal
