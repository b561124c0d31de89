// One example of every generator, with a test of its range. Golden inputs are filed under these
// names, so an entry never changes: add another.
#pragma once

#include <confute/confute.h>

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace confute::catalog {

struct Entry {
  std::string name;
  // Returns the value's text, and fails the property if the value is out of range.
  std::function<std::string(Source&)> draw;
};

struct Anything {
  bool operator()(const auto& /*value*/) const { return true; }
};

template <class G, class InRange = Anything>
Entry Make(std::string name, const G& generator, const InRange& is_in_range = {}) {
  return {std::move(name), [=](Source& source) {
            const auto value = source.Draw("value", generator);
            internal::Printer printer;
            internal::Print(value, printer);
            CONFUTE_CHECK(is_in_range(value)) << printer.text();
            // It shows where the value's bytes end.
            return printer.text() + "; " + std::to_string(source.Draw("next", gen::Any<uint8_t>()));
          }};
}

template <class T>
auto Between(T lo, T hi) {
  return [=](T value) { return lo <= value && value <= hi; };
}

template <class InRange = Anything>
auto Sized(size_t least, size_t most, InRange is_in_range = {}) {
  return [=](const auto& values) {
    for (const auto& value : values) {
      if (!is_in_range(value)) return false;
    }
    return least <= values.size() && values.size() <= most;
  };
}

std::vector<Entry> ScalarEntries();
std::vector<Entry> CompositeEntries();
std::vector<Entry> SystemEntries();

const std::vector<Entry>& Entries();

}  // namespace confute::catalog
