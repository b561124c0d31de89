#include "engine/invert/wanted_text.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/sampling.h"

namespace confute::internal {
namespace {

std::string WithoutEscapes(std::string_view printed) {
  std::string bytes;
  for (size_t at = 0; at < printed.size(); ++at) {
    if (printed[at] != '\\' || at + 1 == printed.size()) {
      bytes += printed[at];
    } else if (const size_t known = std::string_view("nrt0").find(printed[++at]);
               known != std::string_view::npos) {
      bytes += "\n\r\t"[known];
    } else if (uint8_t code = 0; printed[at] == 'x' && at + 2 < printed.size()) {
      std::from_chars(&printed[at + 1], &printed[at + 2] + 1, code, 16);
      bytes += static_cast<char>(code);
      at += 2;
    } else {
      bytes += printed[at];
    }
  }
  return bytes;
}

}  // namespace

WantedText::WantedText(std::string printed)
    : printed_(std::move(printed)), bytes_(WithoutEscapes(printed_)) {
  const char* const end = bytes_.data() + bytes_.size();
  for (const char* at = bytes_.data(); at != end; ++at) {
    if (at != bytes_.data() && absl::ascii_isdigit(at[-1])) continue;
    for (const int base : {10, 10, 16}) {
      uint64_t whole = 0;
      const bool is_negative = *at == '-';
      if (std::from_chars(at + (is_negative ? 1 : 0), end, whole, base).ec == std::errc())
        integers_.push_back(is_negative ? 0 - whole : whole);
    }
    if (double real = 0; absl::from_chars(at, end, real).ec == std::errc()) reals_.push_back(real);
  }
}

uint32_t WantedText::DistanceFrom(std::string_view other, uint64_t& work) {
  std::string_view own = printed_;
  const size_t prefix =
      std::mismatch(own.begin(), own.end(), other.begin(), other.end()).first - own.begin();
  own.remove_prefix(prefix);
  other.remove_prefix(prefix);
  const size_t suffix =
      std::mismatch(own.rbegin(), own.rend(), other.rbegin(), other.rend()).first - own.rbegin();
  own.remove_suffix(suffix);
  other.remove_suffix(suffix);
  if (other.size() > 2 * own.size() + 64) return static_cast<uint32_t>(other.size());

  // A change counts as a deletion and an insertion, so only what is right is rewarded.
  work += own.size() * other.size();
  row_.resize(own.size() + 1);
  std::iota(row_.begin(), row_.end(), 0);
  for (const char c : other) {
    uint32_t diagonal = row_[0]++;
    for (size_t i = 1; i <= own.size(); ++i)
      diagonal =
          std::exchange(row_[i], own[i - 1] == c ? diagonal : std::min(row_[i], row_[i - 1]) + 1);
  }
  return row_.back();
}

uint64_t WantedText::PickNumber(const Node& node, Random& random) const {
  if (node.kind == Kind::kFloat)
    return reals_.empty() ? SampleNumber(node, random) : NearestFloat(node, random.Pick(reals_));
  uint64_t value = node.value + random.Below(21) - 10;
  if (node.kind == Kind::kInteger && !integers_.empty() && !random.OneIn(3)) {
    // A generator may scale or shift what it draws.
    value = random.Pick(integers_);
    if (random.OneIn(8)) value = random.OneIn(2) ? value / (2 + random.Below(9)) : value - 1;
  } else if (node.kind == Kind::kInteger && !bytes_.empty() && random.OneIn(3)) {
    value = static_cast<uint8_t>(random.Pick(bytes_));
  }
  return node.kind == Kind::kInteger && InRange(node, value) ? value : SampleUniform(node, random);
}

std::string WantedText::PickString(std::string_view old, Random& random) const {
  std::string piece = bytes_.substr(random.UpTo(bytes_.size()), random.SmallUpTo(31));
  if (random.OneIn(3)) return piece;
  return std::string(old).replace(random.OneIn(2) ? old.size() : random.UpTo(old.size()),
                                  random.Below(2), piece);
}

}  // namespace confute::internal
