// The names and values of an adopted harness's choices, as reports show them.
#pragma once

#include <confute/internal/provider.h>

#include <string>
#include <string_view>

#include "engine/features/adopted/provider_layout.h"

namespace confute::internal {

// "harness.cc:12 ConsumeBool".
std::string NameOfCall(CallSite site, ProviderMethod method);
// Follows from that name alone, so it is the same in every run and build.
Tag TagOfCall(CallSite site, ProviderMethod method);

// For the bytes that no provider has taken.
std::string_view NameOfRawPart(Placement placement);
Node RawPartNode(Placement placement);
inline constexpr std::string_view kRawPartType = "bytes";

std::string SpellItem(const PickedItem& item, size_t index);

}  // namespace confute::internal
