// Properties with empty bodies. provider_speed.cc makes the same values.

#include <confute/confute.h>

#include "speed_values.h"

namespace gen = confute::gen;
using namespace speed;  // NOLINT(google-build-using-namespace)

static Op AnyOp(confute::Source& s) {
  return {s.Draw("kind", gen::Integers(0, 15)), s.Draw("key", gen::Integers(100, 100'000))};
}

static Record AnyRecord(confute::Source& s) {
  return {s.Draw("id", gen::Any<int32_t>()), s.Draw("weight", gen::Any<double>()),
          s.Draw("is_active", gen::Any<bool>()),
          s.Draw("name", gen::Text({.min_size = kNameSize, .max_size = kNameSize}))};
}

CONFUTE_PROPERTY(TwoInts, (int x, int y)) {
  Keep(x);
  Keep(y);
}

CONFUTE_PROPERTY(Ops, (const std::vector<Op>& ops),
                 With<"ops">(gen::Vectors(AnyOp, {.min_size = kOps, .max_size = kOps}))) {
  Keep(ops);
}

CONFUTE_PROPERTY(String, (const std::string& text),
                 With<"text">(gen::Text({.min_size = kTextSize, .max_size = kTextSize}))) {
  Keep(text);
}

CONFUTE_PROPERTY(Records, (const std::vector<Record>& records),
                 With<"records">(gen::Vectors(AnyRecord,
                                              {.min_size = kRecords, .max_size = kRecords}))) {
  Keep(records);
}
