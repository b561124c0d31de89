// Parsed with -w, under which an enum cannot be checked.
#include <confute/internal/enum_check.h>

static_assert(confute::internal::AreWarningsMuted<int>());
