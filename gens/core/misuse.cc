// Reports generators that were asked for something impossible.

#include <confute/gen/alternatives.h>
#include <confute/gen/integers.h>
#include <confute/gen/sizes.h>
#include <confute/internal/conversion.h>
#include <confute/internal/lists.h>
#include <confute/internal/property.h>

#include "absl/container/inlined_vector.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxMinSize = size_t{1} << 20;

[[noreturn]] void ReportBadSize(std::string_view generator, size_t min_size, std::string_view limit,
                                size_t max_size) {
  ReportMisuse(
      Format("gen::{}: min_size ({}) is above {} ({})", generator, min_size, limit, max_size));
}

}  // namespace

SizeRange CheckSizes(std::string_view generator, size_t min_size, size_t max_size) {
  if (min_size > max_size) ReportBadSize(generator, min_size, "max_size", max_size);
  if (min_size > kMaxMinSize) ReportBadSize(generator, min_size, "its limit", kMaxMinSize);
  return {min_size, max_size};
}

WeightsId CheckWeights(const int64_t* weights, size_t count) {
  absl::InlinedVector<uint32_t, 16> checked;
  for (size_t i = 0; i < count; ++i) {
    if (weights[i] < 1 || weights[i] > UINT32_MAX) {
      ReportMisuse(
          Format("gen::Weighted: a weight must be from 1 to {}, not {}", UINT32_MAX, weights[i]));
    }
    checked.push_back(static_cast<uint32_t>(weights[i]));
  }
  return RegisterWeights(checked.data(), count);
}

void ReportTooFewValues(Chooser& chooser, const Substitutes& tried, size_t found, size_t wanted,
                        Unwinding unwinding) {
  if (chooser.status() == DrawStatus::kValid && tried.is_exhausted()) {
    ReportMisuse(Format("min_size asks for {} distinct elements, and their generator makes {}",
                        wanted, found));
  }
  constexpr const char* kReason = "too few distinct elements were found for a container's min_size";
  if (unwinding == Unwinding::kSupported) AbandonCase(kReason, unwinding);
  chooser.Reject(kReason);
}

void ReportValueOutOfRange(std::string_view value, std::string_view type) {
  ReportMisuse(
      Format("With<>: the generator made {}, which does not fit the type {}", value, type));
}

void ReportPrintedBounds(std::string_view generator, std::string_view lo, std::string_view hi,
                         std::string_view problem) {
  ReportMisuse(Format("gen::{}({}, {}): {}", generator, lo, hi, problem));
}

}  // namespace confute::internal
