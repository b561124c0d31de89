// Formats the names and values of an adopted harness's choices for reports.
#pragma once

#include <confute/internal/provider.h>

#include <string>
#include <string_view>

#include "engine/features/adopted/provider_layout.h"

namespace confute::internal {

// "harness.cc:12 ConsumeBool".
std::string NameOfCall(CallSite site, ProviderMethod method);
// The tag depends only on that name, so it is the same in every run and build.
Tag TagOfCall(CallSite site, ProviderMethod method);

// A raw part is a range of the input that no provider has read.
std::string_view NameOfRawPart(Placement placement);
Node RawPartNode(Placement placement);
inline constexpr std::string_view kRawPartType = "bytes";

std::string SpellItem(const PickedItem& item, size_t index);

}  // namespace confute::internal
