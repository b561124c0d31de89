// Draws one value from bytes, a seed or a case, as a run of a property would.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/choice/case.h"
#include "engine/choice/random_supplier.h"
#include "engine/choice/replay_supplier.h"
#include "engine/codec/decoder.h"
#include "engine/codec/encoder.h"
#include "engine/invert/choice_list_supplier.h"
#include "engine/run/execution.h"
#include "engine/support/mapping.h"
#include "engine/support/random.h"

namespace confute::internal {

struct Recording {
  Verdict verdict;
  Case choices;
};

inline Recording Record(const Property& property, Supplier& supplier,
                        const DrawOptions& options = {}) {
  static const Mapping<CaseBuffer> kBuffer;
  Chooser chooser(*kBuffer, supplier, options);
  const Verdict verdict = Execute(property, chooser);
  return {verdict, Case(kBuffer->view())};
}

// Runs `body(source)` as a property.
template <class Body>
Recording RecordBody(const Body& body, Supplier& supplier, const DrawOptions& options = {}) {
  const auto run = [](Chooser& chooser, const void* context) {
    Source source(chooser);
    (*static_cast<const Body*>(context))(source);
  };
  return Record({"Test", __FILE__, __LINE__, run, &body}, supplier, options);
}

template <class T>
struct Drawn : Recording {
  std::optional<T> value;  // Empty if the generator was left before it returned.
};

template <class G>
Drawn<ValueOf<G>> DrawFrom(const G& generator, Supplier& supplier,
                           const DrawOptions& options = {}) {
  std::optional<ValueOf<G>> value;
  const auto body = [&](Source& source) { value.emplace(source.Draw(generator)); };
  return {RecordBody(body, supplier, options), std::move(value)};
}

template <class G>
Drawn<ValueOf<G>> FromBytes(const G& generator, std::string_view bytes) {
  Decoder decoder(bytes);
  return DrawFrom(generator, decoder);
}

template <class G>
Drawn<ValueOf<G>> FromSeed(const G& generator, uint64_t seed) {
  RandomSupplier supplier(seed, {});
  return DrawFrom(generator, supplier);
}

template <class G>
Drawn<ValueOf<G>> FromCase(const G& generator, CaseView script) {
  ReplaySupplier supplier(script);
  return DrawFrom(generator, supplier);
}

// The value that its own dictation draws. Empty if the generator refuses it.
template <class G>
std::optional<ValueOf<G>> ThroughInverse(const G& generator, const ValueOf<G>& value) {
  ChoiceList choices;
  if (!Invert(generator, value, choices)) return std::nullopt;
  ChoiceListSupplier supplier(choices);
  return FromBytes(generator, Encode(DrawFrom(generator, supplier).choices)).value;
}

// Up to 200 bytes, with the zeros and 0xFFs that a fuzzer favours.
inline std::string RandomBytes(uint64_t seed) {
  Random random(seed);
  std::string bytes(random.SmallUpTo(200), '\0');
  for (char& byte : bytes) {
    byte = static_cast<char>(random.OneIn(4) ? 0 - random.Below(2) : random.Next());
  }
  return bytes;
}

// Even numbers draw from random bytes, and odd ones from a seed.
template <class G>
Drawn<ValueOf<G>> Sample(const G& generator, uint64_t number) {
  return number % 2 == 0 ? FromBytes(generator, RandomBytes(number)) : FromSeed(generator, number);
}

template <class T>
std::string Printed(const T& value) {
  Printer printer;
  Print(value, printer);
  return printer.text();
}

}  // namespace confute::internal
