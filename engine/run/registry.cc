#include "engine/run/registry.h"

namespace confute::internal {

std::vector<Property>& Properties() {
  static auto* const properties = new std::vector<Property>;
  return *properties;
}

std::vector<Regression>& Regressions() {
  static auto* const regressions = new std::vector<Regression>;
  return *regressions;
}

std::vector<Seeds>& SeedLists() {
  static auto* const lists = new std::vector<Seeds>;
  return *lists;
}

bool Register(const Seeds& seeds) {
  SeedLists().push_back(seeds);
  return true;
}

bool Register(const Property& property) {
  Properties().push_back(property);
  return true;
}

bool Register(const Regression& regression) {
  Regressions().push_back(regression);
  return true;
}

}  // namespace confute::internal
