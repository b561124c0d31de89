// Formats reports as JSON. docs/formats.md lists the fields, whose meanings must never change.
#pragma once

#include <confute/internal/property.h>

#include <span>
#include <string>
#include <utility>

#include "engine/check/check.h"
#include "engine/report/property_report.h"

namespace confute::internal {

using JsonField = std::pair<std::string, std::string>;

std::string FormatJson(const Property& property, std::span<const Bug> bugs,
                       std::span<const PrintedCase> cases = {});
std::string FormatJson(const Property& property, const CheckResult& result,
                       std::span<const JsonField> more = {});
std::string FormatJson(std::span<const PropertyReport> reports);

}  // namespace confute::internal
