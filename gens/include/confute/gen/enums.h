// Generators of enums, and of sets of flags.
#pragma once

#include <confute/internal/enum_check.h>
#include <confute/internal/enumerators.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

int64_t DrawEnumerator(Chooser& chooser, Tag tag, const Enumerators& all, std::string_view type);
bool InvertEnumerator(int64_t value, const Enumerators& all, ChoiceList& out);

template <class E>
struct EnumGenerator : NodeGenerator<EnumGenerator<E>, E> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static E DrawNode(Source& source, Tag tag) {
    constexpr std::string_view kType = TypeName<E>();
    if constexpr (!kIsFullyScanned<E>) {
      static_assert(std::is_void_v<decltype(SwitchOverCandidates(std::declval<E>()))>);
#if defined(__clang__)
      if constexpr (AreWarningsMuted<E>()) ChooserOf(source).NoteUncheckedEnum();
#else
      ChooserOf(source).NoteCaveat(
          "If this was compiled with -w, that domain may lack enumerators below -128 or above "
          "1023.");
#endif
    }
    return static_cast<E>(DrawEnumerator(ChooserOf(source), tag, EnumeratorsOf<E>(), kType));
  }

  static bool Invert(E value, ChoiceList& out) {
    return InvertEnumerator(static_cast<int64_t>(value), EnumeratorsOf<E>(), out) ||
           RefuseValue(value, "is no enumerator", out);
  }
};

// Returns the enumerators in `found`, followed by the values of `added` that are not among them.
std::vector<Enumerator> JoinEnumerators(const Enumerators& found,
                                        const std::vector<int64_t>& added);

template <class E>
class ExtendedEnumGenerator : public NodeGenerator<ExtendedEnumGenerator<E>, E> {
 public:
  explicit ExtendedEnumGenerator(const std::vector<int64_t>& added)
      : all_(JoinEnumerators(EnumeratorsOf<E>(), added)) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE E DrawNode(Source& source, Tag tag) const {
    constexpr std::string_view kType = TypeName<E>();
    return static_cast<E>(
        DrawEnumerator(ChooserOf(source), tag, {all_.data(), all_.size()}, kType));
  }

  bool Invert(E value, ChoiceList& out) const {
    return InvertEnumerator(static_cast<int64_t>(value), {all_.data(), all_.size()}, out) ||
           RefuseValue(value, "is not among the enumerators", out);
  }

 private:
  std::vector<Enumerator> all_;
};

// Reports misuse if the sign bit is an enumerator. `signature` is SignatureOfValue of that bit.
void CheckSignBitIsUnnamed(const char* signature, std::string_view type);

// Makes one choice for each flag, so that the shrinker can clear them one by one.
class FlagSet {
 public:
  explicit FlagSet(std::vector<uint64_t> flags) : flags_(std::move(flags)) {}
  FlagSet(const Enumerators& all, std::string_view type);

  uint64_t Draw(Chooser& chooser, Tag tag) const;
  bool Invert(uint64_t value, ChoiceList& out) const;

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

  bool Invert(T value, ChoiceList& out) const {
    return flags_.Invert(static_cast<uint64_t>(value), out) ||
           RefuseValue(value, "is not made of the flags", out);
  }

 private:
  FlagSet flags_;
};

}  // namespace internal

namespace gen {

// The enumerators that reflection finds, and then those in `added`. It is for an enum that Any
// refuses, and leaves out any other enumerator, such as a sentinel.
template <class E>
auto Enumerators(std::initializer_list<E> added = {}) {
  static_assert(std::is_enum_v<E>, "gen::Enumerators needs an enum; otherwise use gen::Elements.");
  std::vector<int64_t> values;
  for (const E value : added) values.push_back(static_cast<int64_t>(value));
  return internal::ExtendedEnumGenerator<E>(values);
}

// The bitwise or of any of the listed integers or enumerators. Shrinks towards fewer, down to none.
template <class T, size_t kCount>
auto Flags(const T (&flags)[kCount]) {
  static_assert(std::is_enum_v<T> || internal::PlainInteger<T>,
                "gen::Flags needs enumerators, or integers of up to 64 bits.");
  std::vector<uint64_t> bits;
  for (const T flag : flags) bits.push_back(static_cast<uint64_t>(flag));
  return internal::FlagsGenerator<T>(internal::FlagSet(std::move(bits)));
}

// The same, using all the enumerators that are single bits.
template <class E>
auto Flags() {
  static_assert(std::is_enum_v<E>, "gen::Flags<E>() needs an enum; otherwise list the flags.");
  constexpr auto kLowest = std::numeric_limits<std::underlying_type_t<E>>::min();
  if constexpr (kLowest != 0 && internal::EnumHolds<E, kLowest>) {
    internal::CheckSignBitIsUnnamed(internal::SignatureOfValue<E, kLowest>(),
                                    internal::TypeName<E>());
  }
  return internal::FlagsGenerator<E>({internal::EnumeratorsOf<E>(), internal::TypeName<E>()});
}

}  // namespace gen
}  // namespace confute
