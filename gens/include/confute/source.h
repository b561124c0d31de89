// Defines Source, from which generators draw their values. A generator is any callable T(Source&):
//
//   Interval Intervals(confute::Source& s) {
//     int lo = s.Draw("lo", gen::Integers(0, 100));
//     return {lo, s.Draw("hi", gen::Integers(lo, 100))};
//   }
//
// Never draw twice in the arguments of one call: compilers evaluate them in different orders, so a
// saved input would change its meaning. Braces are safe.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/case_state.h>
#include <confute/internal/chooser.h>
#include <confute/internal/names.h>
#include <confute/internal/property.h>
#include <confute/print.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace confute {

class Source;

template <class G>
concept Generator =
    std::invocable<const G&, Source&> && !std::is_void_v<std::invoke_result_t<const G&, Source&>>;

// The type of the values that a generator makes.
template <class G>
using ValueOf = std::remove_cvref_t<std::invoke_result_t<const G&, Source&>>;

namespace internal {

// A draw's name. A string literal is identified by its address, so it need not be hashed.
class Label {
 public:
  Label() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  CONFUTE_INTERNAL_UNCOVERED_INLINE Label(const char* name)
      : name_(name), id_(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(name))) {}
  CONFUTE_INTERNAL_UNCOVERED Label(std::string_view name) : Label(name, HashName(name)) {}
  CONFUTE_INTERNAL_UNCOVERED Label(const std::string& name) : Label(std::string_view(name)) {}
  // NOLINTEND(google-explicit-constructor)
  CONFUTE_INTERNAL_UNCOVERED_INLINE constexpr Label(std::string_view name, uint32_t id)
      : name_(name.data()), size_(static_cast<uint32_t>(name.size())), id_(id) {}

  std::string_view name() const {
    return size_ == kUntilNul ? std::string_view(name_) : std::string_view(name_, size_);
  }
  CONFUTE_INTERNAL_UNCOVERED_INLINE uint32_t id() const { return id_; }

 private:
  static constexpr uint32_t kUntilNul = UINT32_MAX;

  const char* name_ = "";
  uint32_t size_ = kUntilNul;
  uint32_t id_ = 0;
};

// A label hashed at compile time.
constexpr Label ConstantLabel(std::string_view name) { return {name, HashName(name)}; }

// Closes the innermost open span when it goes out of scope.
class SpanCloser {
 public:
  CONFUTE_INTERNAL_UNCOVERED_INLINE explicit SpanCloser(Chooser& chooser) : chooser_(chooser) {}
  SpanCloser(const SpanCloser&) = delete;
  SpanCloser& operator=(const SpanCloser&) = delete;
  CONFUTE_INTERNAL_UNCOVERED_INLINE ~SpanCloser() { chooser_.Close(); }

 private:
  Chooser& chooser_;
};

// Closes all the spans that were opened during its lifetime.
class NestingRestorer {
 public:
  CONFUTE_INTERNAL_UNCOVERED_INLINE explicit NestingRestorer(Chooser& chooser)
      : chooser_(chooser), outer_(chooser.nesting()) {}
  NestingRestorer(const NestingRestorer&) = delete;
  NestingRestorer& operator=(const NestingRestorer&) = delete;
  CONFUTE_INTERNAL_UNCOVERED_INLINE ~NestingRestorer() { chooser_.CloseUpTo(outer_); }

 private:
  Chooser& chooser_;
  Chooser::Nesting outer_;
};

Chooser& ChooserOf(Source& source);
CaseState& StateOf(Source& source);

// False for bookkeeping values, such as a machine's Ref, which reports do not explain.
template <class T>
inline constexpr bool kIsExplained = true;

// A generator that is only a pair of bounds is passed in registers, so that ASan need not guard a
// copy on the stack.
template <class G>
concept PassedByValue = G::kPassByValue;
template <class G>
using Argument = std::conditional_t<PassedByValue<G>, G, const G&>;

// Draws a value as one node of the case. The built-in generators make that node themselves; any
// other gets a span around whatever it draws.
template <class G>
CONFUTE_INTERNAL_UNCOVERED_INLINE ValueOf<G> DrawNode(Source& source, Tag tag, const G& generator) {
  if constexpr (requires { generator.DrawNode(source, tag); }) {
    return generator.DrawNode(source, tag);
  } else {
    const NestingRestorer closer(ChooserOf(source));
    ChooserOf(source).OpenGroup(tag);
    return generator(source);
  }
}

}  // namespace internal

// Also a std::uniform_random_bit_generator, so that code which takes a random engine is steered,
// replayed and shrunk like any generator. A Source belongs to one thread at a time.
class Source {
 public:
  CONFUTE_INTERNAL_UNCOVERED_INLINE explicit Source(internal::Chooser& chooser)
      : chooser_(chooser) {}
  CONFUTE_INTERNAL_UNCOVERED_INLINE ~Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  // The name appears in reports.
  template <Generator G>
  CONFUTE_INTERNAL_ALWAYS_INLINE ValueOf<G> Draw(internal::Label name, const G& generator) {
    return DrawUncovered<G>(name, generator);
  }

  template <Generator G>
  CONFUTE_INTERNAL_ALWAYS_INLINE ValueOf<G> Draw(const G& generator) {
    return DrawUncovered<G>(internal::Label(), generator);
  }

  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  using result_type = uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  // NOLINTEND(readability-identifier-naming)
  result_type operator()();

 private:
  friend internal::Chooser& internal::ChooserOf(Source& source);
  friend internal::CaseState& internal::StateOf(Source& source);

  template <class G>
  CONFUTE_INTERNAL_UNCOVERED ValueOf<G> DrawUncovered(internal::Label name,
                                                      internal::Argument<G> generator) {
    if (internal::kIsExplained<ValueOf<G>> && chooser_.describing()) [[unlikely]]
      return DrawAndDescribe<G>(name, generator);
    return internal::DrawNode<G>(*this, {name.id(), internal::kTypeId<ValueOf<G>>}, generator);
  }

  template <class G>
  CONFUTE_INTERNAL_UNCOVERED ValueOf<G> DrawAndDescribe(internal::Label name,
                                                        internal::Argument<G> generator) {
    using T = ValueOf<G>;
    const internal::Chooser::Mark mark = chooser_.GetMark();
    state_.draw_name = name.name();
    T value = internal::DrawNode(*this, {name.id(), internal::kTypeId<T>}, generator);
    internal::Printer printer;
    internal::Print(value, printer);
    constexpr std::string_view kType = internal::TypeName<T>();
    Describe(mark, name, kType, printer);
    return value;
  }

  void Describe(const internal::Chooser::Mark& mark, internal::Label name, std::string_view type,
                const internal::Printer& printer);

  internal::Chooser& chooser_;
  internal::CaseState state_;
};

namespace internal {

CONFUTE_INTERNAL_UNCOVERED_INLINE inline Chooser& ChooserOf(Source& source) {
  return source.chooser_;
}

CONFUTE_INTERNAL_UNCOVERED_INLINE inline CaseState& StateOf(Source& source) {
  return source.state_;
}

// The base of the built-in generators, which define `T DrawNode(Source&, Tag) const`.
template <class Derived, class T>
struct NodeGenerator {
  CONFUTE_INTERNAL_UNCOVERED_INLINE T operator()(Source& source) const {
    return source.Draw(static_cast<const Derived&>(*this));
  }
};

}  // namespace internal
}  // namespace confute
