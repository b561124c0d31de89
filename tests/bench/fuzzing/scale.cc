// Properties for long runs and large inputs. The variable INPUT_BYTES sizes the large ones.

#include <confute/confute.h>

#include <cstdlib>

#include "scale_values.h"

namespace gen = confute::gen;

static speed::Op AnyOp(confute::Source& s) {
  return {s.Draw("kind", gen::Integers(0, 15)), s.Draw("key", gen::Integers(100, 100'000))};
}

// A little room above the size, so that mutations may insert and delete.
static gen::SizeOptions Sizes(size_t element_bytes) {
  const char* variable = std::getenv("INPUT_BYTES");
  const size_t size = variable == nullptr ? 0 : std::strtoul(variable, nullptr, 10) / element_bytes;
  return {.min_size = size, .max_size = size + size / 32};
}

CONFUTE_PROPERTY(Pairs, (const std::vector<speed::Op>& ops),
                 With<"ops">(gen::Vectors(AnyOp, {.max_size = scale::kMaxOps}))) {
  scale::VisitPairs(ops);
}

CONFUTE_PROPERTY(LargeBytes, (const std::vector<uint8_t>& bytes),
                 With<"bytes">(gen::Bytes(Sizes(1)))) {
  speed::Keep(bytes);
}

CONFUTE_PROPERTY(LargeList, (const std::vector<int32_t>& items),
                 With<"items">(gen::Vectors(gen::Any<int32_t>(), Sizes(sizeof(int32_t))))) {
  speed::Keep(items);
}
