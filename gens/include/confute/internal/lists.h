// Draws and inverts the lists of elements that all generators of containers use.
#pragma once

#include <confute/internal/conversion.h>
#include <confute/internal/inversion.h>
#include <confute/internal/substitutes.h>
#include <confute/source.h>

#include <cstddef>
#include <tuple>
#include <utility>

namespace confute::internal {

// Decides how many elements a list has. Each is a span, so it can be deleted or moved as a whole.
class ListCursor {
 public:
  CONFUTE_INTERNAL_UNCOVERED_INLINE ListCursor(Chooser& chooser, Tag tag, SizeRange size)
      : chooser_(chooser), size_(size) {
    chooser_.OpenList(tag, size_);
  }
  ListCursor(const ListCursor&) = delete;
  ListCursor& operator=(const ListCursor&) = delete;
  CONFUTE_INTERNAL_UNCOVERED_INLINE ~ListCursor() {
    if (omits_spans_) chooser_.RestoreSpans();
    is_in_element_ ? chooser_.AbandonList() : chooser_.Close();
  }

  CONFUTE_INTERNAL_UNCOVERED_INLINE bool OmitElementSpans() {
    return omits_spans_ = chooser_.OmitElementSpans();
  }

  CONFUTE_INTERNAL_UNCOVERED_INLINE void AllowNoMore() { size_.max = count_; }

  // Must be called until it returns false, unless the list is left early.
  CONFUTE_INTERNAL_UNCOVERED_INLINE bool Next() {
    return is_in_element_ = chooser_.NextElement(count_++, size_);
  }

 private:
  Chooser& chooser_;
  SizeRange size_;
  size_t count_ = 0;
  bool is_in_element_ = false;
  bool omits_spans_ = false;
};

// Whether there is a NaN anywhere in the value. A NaN breaks the ordering of sets and of sorting.
template <class T>
CONFUTE_INTERNAL_UNCOVERED_INLINE bool HoldsNan([[maybe_unused]] const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return __builtin_isnan(value);
  } else if constexpr (OptionalLike<T>) {
    return value.has_value() && HoldsNan(*value);
  } else if constexpr (Collection<T> && Range<T>) {
    if constexpr (!std::is_integral_v<typename T::value_type>) {
      for (const auto& element : value) {
        if (HoldsNan(element)) return true;
      }
    }
  } else if constexpr (PairOrTuple<T>) {
    return std::apply([](const auto&... parts) { return (HoldsNan(parts) || ...); }, value);
  }
  return false;
}

// Reports misuse if the generator has too few values, and otherwise rejects the case. Returns only
// in code without exceptions.
void ReportTooFewValues(Chooser& chooser, const Substitutes& tried, size_t found, size_t wanted,
                        Unwinding unwinding);

// Draws a list. `add` takes an element, and returns false if it is a duplicate. A duplicate is
// replaced while the list is below its minimum size, and dropped after that.
template <class G, class Add>
CONFUTE_INTERNAL_UNCOVERED_INLINE void DrawDistinct(Source& source, Tag tag, const G& element,
                                                    SizeRange size, Add add) {
  Chooser& chooser = ChooserOf(source);
  ListCursor cursor(chooser, tag, size);
  Substitutes substitutes(chooser);
  for (size_t count = 0; cursor.Next(); ++count) {
    const Chooser::Mark mark = chooser.GetMark();
    while (!add(source.Draw(element))) {
      if (count >= size.min) {
        chooser.NoteWastedChoice();
        break;
      }
      if (chooser.status() == DrawStatus::kValid && substitutes.Next(mark)) continue;
      return ReportTooFewValues(chooser, substitutes, count, size.min, CONFUTE_INTERNAL_UNWINDING);
    }
    substitutes.Stop();
  }
}

template <class G, class Container>
bool InvertList(const G& element, SizeRange size, const Container& values, ChoiceList& out) {
  size_t index = 0;
  const bool are_all_made = VisitInStableOrder(values, [&](const auto& value) {
    out.More(true);
    if constexpr (std::is_convertible_v<decltype(value), const ValueOf<G>&>) {
      if (!Invert(element, value, out)) return RefuseWithinElement(index, out);
    } else {
      return RefuseUncopyable(out);  // A map entry that cannot be copied to a non-const key.
    }
    return ++index > 0;
  });
  return are_all_made && RequireSize(index, size, out) && out.More(false);
}

}  // namespace confute::internal
