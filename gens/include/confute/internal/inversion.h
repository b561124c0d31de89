// Runs generators backwards, from a value to its choices, so that examples can serve as seeds.
//
// A generator that can do so defines `bool Invert(const T& value, Dictation& out) const`.
#pragma once

#include <confute/internal/constraints.h>
#include <confute/internal/dictation.h>
#include <confute/source.h>

#include <string>
#include <string_view>

namespace confute::internal {

bool RefuseAsOneWay(Dictation& out);
// Whether the size is in range. If not, `out` says so.
bool AdmitsSize(size_t size, SizeRange range, Dictation& out);
bool RefuseWithinElement(size_t index, Dictation& out);

template <class T>
CONFUTE_INTERNAL_UNCOVERED std::string Spelled(const T& value) {
  Printer printer;
  Print(value, printer);
  return printer.text();
}

// `problem` follows the value, as in "is odd".
template <class T>
CONFUTE_INTERNAL_UNCOVERED bool RefuseValue(const T& value, std::string_view problem,
                                            Dictation& out) {
  return out.Refuse(Spelled(value).append(" ").append(problem));
}

template <class G>
CONFUTE_INTERNAL_UNCOVERED bool Invert(const G& generator, const ValueOf<G>& value,
                                       Dictation& out) {
  if constexpr (requires { generator.Invert(value, out); }) {
    return generator.Invert(value, out);
  } else {
    return RefuseAsOneWay(out);
  }
}

}  // namespace confute::internal
