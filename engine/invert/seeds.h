// Turns the example values written beside a property into inputs.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <vector>

namespace confute::internal {

// Returns the inputs in the order written. Throws Error if a generator cannot make a value.
std::vector<std::string> SeedInputs(const Property& property);

struct DrawnArguments {
  std::string input;
  const char* reject_reason;  // Null unless a generator rejected them.
};
// Runs the property's generators in this process, and encodes what they drew.
DrawnArguments EncodeArguments(const Property& property, Supplier& supplier);

inline constexpr const char* kChoicesNotFollowed =
    "a value is over its budget for recursion, or comes after gen::Rest";

// The same for a list of choices, which must all be used. Throws as SeedInputs does.
std::string InputOfChoices(const Property& property, const ChoiceList& choices);

}  // namespace confute::internal
