#include "engine/run/registry.h"

namespace confute::internal {
namespace {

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

bool Register(const Property& property) { return AddToRegistry(property); }
bool Register(const Regression& regression) { return AddToRegistry(regression); }
bool Register(const Seeds& seeds) { return AddToRegistry(seeds); }

}  // namespace confute::internal
