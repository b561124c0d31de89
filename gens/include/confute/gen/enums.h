// Generators of enums, and of sets of flags.
#pragma once

#include <confute/internal/enumerators.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

inline constexpr char kEnumCaveat[] =
    "That domain leaves out any enumerator below -128, or above 1023 and not a single bit.";

int64_t DrawEnumerator(Chooser& chooser, Tag tag, const Enumerators& all, std::string_view type);
bool InvertEnumerator(int64_t value, const Enumerators& all, Dictation& out);

template <class E>
struct EnumGenerator : NodeGenerator<EnumGenerator<E>, E> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static E DrawNode(Source& source, Tag tag) {
    constexpr std::string_view kType = TypeName<E>();
    if constexpr (kEnumCandidates<E>.bits > 0) ChooserOf(source).NoteCaveat(kEnumCaveat);
    return static_cast<E>(DrawEnumerator(ChooserOf(source), tag, EnumeratorsOf<E>(), kType));
  }

  static bool Invert(E value, Dictation& out) {
    return InvertEnumerator(static_cast<int64_t>(value), EnumeratorsOf<E>(), out) ||
           RefuseValue(value, "is no enumerator", out);
  }
};

// One choice for each flag, so that the shrinker can clear them one by one.
class FlagSet {
 public:
  explicit FlagSet(std::vector<uint64_t> flags) : flags_(std::move(flags)) {}
  FlagSet(const Enumerators& all, std::string_view type);

  uint64_t Draw(Chooser& chooser, Tag tag) const;
  bool Invert(uint64_t value, Dictation& out) const;

 private:
  std::vector<uint64_t> flags_;
};

template <class T>
class FlagsGenerator : public NodeGenerator<FlagsGenerator<T>, T> {
 public:
  explicit FlagsGenerator(FlagSet flags) : flags_(std::move(flags)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    return static_cast<T>(flags_.Draw(ChooserOf(source), tag));
  }

  bool Invert(T value, Dictation& out) const {
    return flags_.Invert(static_cast<uint64_t>(value), out) ||
           RefuseValue(value, "is not made of the flags", out);
  }

 private:
  FlagSet flags_;
};

}  // namespace internal

namespace gen {

// The bitwise or of any of the listed integers or enumerators. Shrinks towards fewer, down to none.
template <class T, size_t kCount>
auto Flags(const T (&flags)[kCount]) {
  static_assert(std::is_enum_v<T> || internal::PlainInteger<T>,
                "gen::Flags needs enumerators, or integers of up to 64 bits.");
  std::vector<uint64_t> bits;
  for (const T flag : flags) bits.push_back(static_cast<uint64_t>(flag));
  return internal::FlagsGenerator<T>(internal::FlagSet(std::move(bits)));
}

// The same, of all the enumerators that are single bits.
template <class E>
auto Flags() {
  static_assert(std::is_enum_v<E>, "gen::Flags<E>() needs an enum; otherwise list the flags.");
  return internal::FlagsGenerator<E>({internal::EnumeratorsOf<E>(), internal::TypeName<E>()});
}

}  // namespace gen
}  // namespace confute
