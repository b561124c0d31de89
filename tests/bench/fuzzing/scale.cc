// Properties for long runs and large inputs. The variable INPUT_BYTES sizes the large ones.

#include <confute/confute.h>

#include <cstdlib>
#include <string>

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

// The input alone sizes these. Each fails on all but its smallest cases, so that it can be shrunk.

CONFUTE_PROPERTY(Input, (const std::string& bytes), With<"bytes">(gen::Rest())) {
  CONFUTE_CHECK_LT(bytes.size(), 2);
}

CONFUTE_PROPERTY(Choices, (const std::vector<bool>& bits),
                 With<"bits">(gen::Vectors(gen::Any<bool>(), {.max_size = 1 << 24}))) {
  CONFUTE_CHECK_LT(bits.size(), 2);
}

static int Nesting(confute::Source& s) {
  return s.Draw("more", gen::Any<bool>()) ? 1 + s.Draw("inner", Nesting) : 0;
}

CONFUTE_PROPERTY(Depth, (int depth), With<"depth">(Nesting)) { CONFUTE_CHECK_LT(depth, 2); }

static std::string Letters(confute::Source& s) {
  return std::string(s.Draw("size", gen::Integers<size_t>(0, 100'000)), 'a');
}

CONFUTE_PROPERTY(Printed, (const std::string& text), With<"text">(Letters)) {
  CONFUTE_CHECK_LT(text.size(), 2);
}
