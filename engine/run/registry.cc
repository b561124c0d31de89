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

bool Register(const Property& property) {
  Properties().push_back(property);
  return true;
}

bool Register(const Regression& regression) {
  Regressions().push_back(regression);
  return true;
}

}  // namespace confute::internal
