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
struct Sampler {
  template <Generator G>
  Sampler(G generator)  // NOLINT(google-explicit-constructor,performance-unnecessary-value-param)
      : draw([generator](Source& source, std::string& text, ChoiceList* inverted) {
          const ValueOf<G> value = source.Draw(generator);
          text = Printed(value);
          if (inverted != nullptr) Invert(generator, value, *inverted);
        }) {}

  std::string From(Supplier& supplier, Case* choices = nullptr,
                   ChoiceList* inverted = nullptr) const {
    std::string text;
    Recording run = RecordBody([&](Source& source) { draw(source, text, inverted); }, supplier);
    if (choices != nullptr) *choices = std::move(run.choices);
    return run.verdict == Verdict::kPassed ? text : "rejected";
  }

  std::string From(std::string_view bytes) const {
    Decoder decoder(bytes);
    return From(decoder);
  }

  std::string Sample(uint64_t number, Case* choices = nullptr,
                     ChoiceList* inverted = nullptr) const {
    const std::string bytes = RandomBytes(number);
    Decoder decoder(bytes);
    RandomSupplier random(number, {});
    return From(number % 2 == 0 ? static_cast<Supplier&>(decoder) : random, choices, inverted);
  }

  std::function<void(Source&, std::string&, ChoiceList*)> draw;
};

// All that it makes from random bytes and seeds, printed. Each value must also come back from the
// bytes of its choices.
inline std::set<std::string> Values(const Sampler& sampler) {
  std::set<std::string> values;
  for (uint64_t number = 0; number < kSamples; ++number) {
    Case choices;
    const std::string value = sampler.Sample(number, &choices);
    if (value == "rejected" || !values.insert(value).second) continue;
    EXPECT_EQ(sampler.From(Encode(choices)), value);
  }
  return values;
}

inline std::string Domain(const Sampler& sampler) { return absl::StrJoin(Values(sampler), " "); }

inline std::string Simplest(const Sampler& sampler) { return sampler.From(""); }

// The first value that does not come back from its own inverted choices, or nothing.
inline std::string LostInInversion(const Sampler& sampler) {
  for (uint64_t number = 0; number < 100; ++number) {
    ChoiceList inverted;
    const std::string value = sampler.Sample(number, nullptr, &inverted);
    if (value == "rejected") continue;
    ChoiceListSupplier supplier(inverted);
    Case choices;
    sampler.From(supplier, &choices);
    if (!inverted.refusal().empty() || !supplier.was_followed() ||
        sampler.From(Encode(choices)) != value) {
      return value + " " + inverted.refusal();
    }
  }
  return "";
}

template <class G>
std::string Refusal(const G& generator, const ValueOf<G>& value) {
  ChoiceList out;
  return Invert(generator, value, out) ? "accepted" : out.refused_path() + ": " + out.refusal();
}

#define EXPECT_MISUSE(statement, message) \
  EXPECT_EXIT(statement, testing::ExitedWithCode(2), message)

}  // namespace confute::internal
