#include "engine/mutate/constants.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/choice/integers.h"
#include "engine/support/attributes.h"
#include "engine/support/program_image.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxSearchedBytes = size_t{64} << 20;

// Whether the value is a short decimal of an everyday size. Few other bit patterns are.
template <class T>
bool LooksLikeLiteral(T value, double most_digits) {
  const double size = std::fabs(static_cast<double>(value));
  if (!(size >= 1e-9 && size <= 1e15)) return false;
  for (double scale = 1; size * scale < most_digits; scale *= 10) {
    if (static_cast<T>(std::round(size * scale) / scale) == std::fabs(value)) return true;
  }
  return false;
}

}  // namespace

void Constants::Collect(const ComparisonLog& log, Random& random) {
  for (size_t i = 0; i < log.site_count(); ++i) {
    const ComparisonSite& site = log.site(i);
    if (!site.left_is_constant) continue;
    const std::span labels = site.labels();
    const uint64_t bits = labels.empty() ? site.kept[0].left : random.Pick(labels);
    const uint64_t value = site.width == 1 ? bits : SignExtend(bits, site.width);
    if (std::exchange(known_integers_[Mix(value) % std::size(known_integers_)], value) != value) {
      integers_.Offer(value, random);
    }
  }
}

// This is unchecked because it also reads ASan's redzones between globals.
CONFUTE_UNCHECKED void Constants::SearchReadOnlyData(const char* begin, const char* end,
                                                     Random& random) {
  for (const auto* word = reinterpret_cast<const volatile uint64_t*>(begin);
       word + 1 <= reinterpret_cast<const uint64_t*>(end); ++word) {
    const uint64_t bits = *word;
    if (const auto value = std::bit_cast<double>(bits); LooksLikeLiteral(value, 1e12)) {
      floats_.Offer(value, random);
      continue;
    }
    for (const uint64_t half : {bits, bits >> 32}) {
      const auto value = std::bit_cast<float>(static_cast<uint32_t>(half));
      if (LooksLikeLiteral(value, 1e5)) floats_.Offer(value, random);
    }
  }
}

double Constants::PickFloat(Random& random) {
  if (!std::exchange(has_searched_, true)) {
    const ProgramImage program = FindProgramImage();
    for (const auto& segment : program.segments) {
      if (segment.p_type != PT_LOAD || segment.p_flags != PF_R) continue;
      const uintptr_t start = (program.bias + segment.p_vaddr + 7) / 8 * 8;
      const auto* begin = reinterpret_cast<const char*>(start);
      SearchReadOnlyData(
          begin, begin + std::min<size_t>(segment.p_filesz / 8 * 8, kMaxSearchedBytes), random);
    }
  }
  return floats_.empty() ? 0 : random.Pick(floats_);
}

}  // namespace confute::internal
