#include "engine/run/registry.h"

#include <confute/internal/unit_test.h>

namespace confute::internal {
namespace {

using PropertyVisitor = void (*)(const Property& property);

// Never destroyed, and made on first use, since static initializers add to it.
template <class Entry>
std::vector<Entry>& Registered() {
  static auto* const entries = new std::vector<Entry>;
  return *entries;
}

template <class Entry>
bool AddToRegistry(const Entry& entry) {
  Registered<Entry>().push_back(entry);
  return true;
}

}  // namespace

std::vector<Property>& Properties() { return Registered<Property>(); }
std::vector<Regression>& Regressions() { return Registered<Regression>(); }
std::vector<Seeds>& SeedLists() { return Registered<Seeds>(); }

bool ForEachProperty(PropertyVisitor add_test) {
  for (const Property& property : Properties()) add_test(property);
  return AddToRegistry(add_test);
}

bool Register(const Property& property) {
  for (const PropertyVisitor add_test : Registered<PropertyVisitor>()) add_test(property);
  return AddToRegistry(property);
}
bool Register(const Regression& regression) { return AddToRegistry(regression); }
bool Register(const Seeds& seeds) { return AddToRegistry(seeds); }

}  // namespace confute::internal
