// Makes a property of each entry, and one of them all for a fuzzer.

#include "tests/formats/catalog.h"

namespace confute::catalog {

const std::vector<Entry>& Entries() {
  static const auto* const entries = [] {
    auto* all = new std::vector<Entry>;
    for (const auto list : {ScalarEntries, CompositeEntries, SystemEntries}) {
      for (Entry& entry : list()) all->push_back(std::move(entry));
    }
    return all;
  }();
  return *entries;
}

namespace {

void DrawEntry(internal::Chooser& chooser, const void* entry) {
  Source source(chooser);
  if (internal::BeginBody()) static_cast<const Entry*>(entry)->draw(source);
}

[[maybe_unused]] const bool kAreRegistered = [] {
  for (const Entry& entry : Entries()) {
    internal::Register(
        {entry.name.c_str(), __FILE__, __LINE__, DrawEntry, &entry, /*draws_in_body=*/true});
  }
  return true;
}();

CONFUTE_PROPERTY(EveryGenerator, (Source & s)) {
  Entries()[s.Draw("entry", gen::Integers<size_t>(0, Entries().size() - 1))].draw(s);
}

// Its report has every kind of note.
CONFUTE_PROPERTY(Reported, (int big, int a, int b, const std::vector<int>& items, bool spare),
                 With<"big">(gen::Integers(0, 100)), With<"a">(gen::Integers(0, 3)),
                 With<"b">(gen::Integers(0, 3))) {
  CONFUTE_CHECK(big < 10 || a != b || items.empty()) << "and spare is " << spare;
}

}  // namespace
}  // namespace confute::catalog
