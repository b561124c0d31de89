// Each property fails just when its puzzle is solved.

#include "more_puzzles.h"

#include <confute/confute.h>

namespace gen = confute::gen;
using puzzles::kMaxElements;

CONFUTE_PROPERTY(Narrow, (const puzzles::Header& header)) {
  CONFUTE_CHECK(!puzzles::Narrow(header));
}

CONFUTE_PROPERTY(Converted, (uint32_t tag, int seconds)) {
  CONFUTE_CHECK(!puzzles::Converted(tag, seconds));
}

CONFUTE_PROPERTY(Request, (const std::string& line)) { CONFUTE_CHECK(!puzzles::Request(line)); }

CONFUTE_PROPERTY(CaseBlind, (const std::string& name, const std::string& value)) {
  CONFUTE_CHECK(!puzzles::CaseBlind(name, value));
}

CONFUTE_PROPERTY(Twins, (const std::string& password, const std::string& repeated)) {
  CONFUTE_CHECK(!puzzles::Twins(password, repeated));
}

CONFUTE_PROPERTY(Lookup, (const puzzles::Options& options)) {
  CONFUTE_CHECK(!puzzles::Lookup(options));
}

CONFUTE_PROPERTY(Variant, (const puzzles::Message& message)) {
  CONFUTE_CHECK(!puzzles::Variant(message));
}

CONFUTE_PROPERTY(Deep, (const puzzles::Tree& tree)) { CONFUTE_CHECK(!puzzles::Deep(tree)); }

CONFUTE_PROPERTY(Framed, (uint32_t length, const std::vector<uint8_t>& payload)) {
  CONFUTE_CHECK(!puzzles::Framed(length, payload));
}

CONFUTE_PROPERTY(Sum, (const std::vector<int>& amounts),
                 With<"amounts">(gen::Vectors(gen::Integers(0, 10'000),
                                              {.max_size = kMaxElements}))) {
  CONFUTE_CHECK(!puzzles::Sum(amounts));
}
