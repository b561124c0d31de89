// Ways to see what a generator makes.
#pragma once

#include <confute/confute.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <string>

#include "absl/strings/str_join.h"
#include "tests/support/draw.h"

namespace confute::internal {

inline constexpr uint64_t kSamples = 600;

// What the tests need of any generator, so that their loops are compiled once.
struct Specimen {
  template <Generator G>
  Specimen(G generator)  // NOLINT(google-explicit-constructor,performance-unnecessary-value-param)
      : draw([generator](Source& source, std::string& text, Dictation* dictation) {
          const ValueOf<G> value = source.Draw(generator);
          text = Printed(value);
          if (dictation != nullptr) Invert(generator, value, *dictation);
        }) {}

  std::string From(Supplier& supplier, Case* choices = nullptr,
                   Dictation* dictation = nullptr) const {
    std::string text;
    Recording run = RecordBody([&](Source& source) { draw(source, text, dictation); }, supplier);
    if (choices != nullptr) *choices = std::move(run.choices);
    return run.verdict == Verdict::kPassed ? text : "rejected";
  }

  std::string From(std::string_view bytes) const {
    Decoder decoder(bytes);
    return From(decoder);
  }

  std::string Sample(uint64_t number, Case* choices = nullptr,
                     Dictation* dictation = nullptr) const {
    const std::string bytes = RandomBytes(number);
    Decoder decoder(bytes);
    RandomSupplier random(number, {});
    return From(number % 2 == 0 ? static_cast<Supplier&>(decoder) : random, choices, dictation);
  }

  std::function<void(Source&, std::string&, Dictation*)> draw;
};

// All that it makes from random bytes and seeds, printed. Each value must also come back from the
// bytes of its choices.
inline std::set<std::string> Values(const Specimen& specimen) {
  std::set<std::string> values;
  for (uint64_t number = 0; number < kSamples; ++number) {
    Case choices;
    const std::string value = specimen.Sample(number, &choices);
    if (value == "rejected" || !values.insert(value).second) continue;
    EXPECT_EQ(specimen.From(Encode(choices)), value);
  }
  return values;
}

inline std::string Domain(const Specimen& specimen) { return absl::StrJoin(Values(specimen), " "); }

inline std::string Simplest(const Specimen& specimen) { return specimen.From(""); }

// The first value that does not come back from its own dictation, or nothing.
inline std::string LostInInversion(const Specimen& specimen) {
  for (uint64_t number = 0; number < 100; ++number) {
    Dictation dictation;
    const std::string value = specimen.Sample(number, nullptr, &dictation);
    if (value == "rejected") continue;
    DictatedSupplier supplier(dictation);
    Case choices;
    specimen.From(supplier, &choices);
    if (!dictation.refusal().empty() || !supplier.was_followed() ||
        specimen.From(Encode(choices)) != value) {
      return value + " " + dictation.refusal();
    }
  }
  return "";
}

template <class G>
std::string Refusal(const G& generator, const ValueOf<G>& value) {
  Dictation out;
  return Invert(generator, value, out) ? "accepted" : out.refused_path() + ": " + out.refusal();
}

#define EXPECT_MISUSE(statement, message) \
  EXPECT_EXIT(statement, testing::ExitedWithCode(2), message)

}  // namespace confute::internal
