// Turns the example values written beside a property into inputs.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <vector>

namespace confute::internal {

// In the order written. Throws Error, saying why, for a value that its generator cannot make.
std::vector<std::string> SeedInputs(const Property& property);

// The same for one example.
std::string InputOfChoices(const Property& property, const ChoiceList& choices);

}  // namespace confute::internal
