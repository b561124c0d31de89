// Turns the example values written beside a property into inputs.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <vector>

namespace confute::internal {

// Returns the inputs in the order written. Throws Error if a generator cannot make a value.
std::vector<std::string> SeedInputs(const Property& property);

// Runs the property's generators on `choices`, and encodes what they drew. Throws as above.
std::string InputOfChoices(const Property& property, const ChoiceList& choices);

}  // namespace confute::internal
