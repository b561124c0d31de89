// Runs generators backwards, from a value to its choices, so that examples can serve as seeds.
//
// A generator that can do so defines `bool Invert(const T& value, ChoiceList& out) const`. For any
// other, the choices are searched for.
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/internal/constraints.h>
#include <confute/source.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace confute::internal {

// Like ChoiceList::Refuse, the functions named Refuse record a reason in `out` and return false.
bool RefuseUncopyable(ChoiceList& out);
// Returns whether the size is in range, and records a refusal if it is not.
bool RequireSize(size_t size, SizeRange range, ChoiceList& out);
bool RefuseWithinElement(size_t index, ChoiceList& out);

template <class T>
CONFUTE_INTERNAL_UNCOVERED std::string PrintedText(const T& value) {
  Printer printer;
  Print(value, printer);
  return printer.text();
}

// `problem` follows the value, as in "is odd".
template <class T>
CONFUTE_INTERNAL_UNCOVERED bool RefuseValue(const T& value, std::string_view problem,
                                            ChoiceList& out) {
  return out.Refuse(PrintedText(value).append(" ").append(problem));
}

template <class T>
bool RefuseOutOfRange(const T& value, const T& lo, const T& hi, ChoiceList& out) {
  return RefuseValue(value, "is not in [" + PrintedText(lo) + ", " + PrintedText(hi) + "]", out);
}

// Compares the printed values, so that NaN equals itself and no operator== is needed. If some part
// cannot be printed, this falls back on operator==, or else returns false.
template <class T>
bool IsSameValue(const T& a, const T& b) {
  Printer printer;
  Print(a, printer);
  if (!printer.is_opaque()) return printer.text() == PrintedText(b);
  if constexpr (!Range<T> && !TupleLike<T> && !VariantLike<T> && std::equality_comparable<T>) {
    return a == b;
  }
  return false;
}

// Calls `visit` with each element until it returns false, in the same order in every process.
template <class Container, class Visitor>
bool VisitInStableOrder(const Container& container, Visitor visit) {
  if constexpr (Unordered<Container>) {
    std::vector<const typename Container::value_type*> elements;
    std::vector<std::string> texts;
    texts.reserve(container.size());
    for (const auto& element : container)
      texts.push_back(PrintedText(*elements.emplace_back(&element)));
    for (const size_t index : StableOrder(texts)) {
      if (!visit(*elements[index])) return false;
    }
  } else {
    for (const auto& element : ElementsOf(container)) {
      if (!visit(element)) return false;
    }
  }
  return true;
}

template <class Container>
auto ToStableVector(const Container& container) {
  decltype(std::vector(container.begin(), container.end())) listed;
  VisitInStableOrder(container, [&](const auto& element) {
    listed.push_back(element);
    return true;
  });
  return listed;
}

// A generator with its type erased. `draw` returns the printed value.
struct PrintingGenerator {
  const void* generator;
  std::string (*draw)(const void* generator, Chooser& chooser);
};

template <class G>
PrintingGenerator AsPrintingGenerator(const G& generator) {
  return {&generator, [](const void* erased, Chooser& chooser) {
            Source source(chooser);
            return PrintedText<ValueOf<G>>(
                DrawNode(source, {0, kTypeId<ValueOf<G>>}, *static_cast<const G*>(erased)));
          }};
}

// Looks for choices with which the generator gives this printed value, for a bounded number of
// steps.
bool SearchForChoices(PrintingGenerator generator, const Printer& wanted, ChoiceList& out);
// Whether the choices from `mark` on give this printed value. If not, it records a refusal.
bool RequireSameValue(PrintingGenerator generator, const Printer& wanted, size_t mark,
                      ChoiceList& out);

// For a generator that cannot be run backwards.
template <class G>
bool InvertBySearch(const G& generator, const ValueOf<G>& value, ChoiceList& out) {
  Printer wanted;
  Print(value, wanted);
  const std::conditional_t<std::is_function_v<G>, G*, const G&> object = generator;
  return SearchForChoices(AsPrintingGenerator(object), wanted, out);
}

template <class G>
CONFUTE_INTERNAL_UNCOVERED bool Invert(const G& generator, const ValueOf<G>& value,
                                       ChoiceList& out) {
  if constexpr (requires { generator.Invert(value, out); }) {
    return generator.Invert(value, out);
  } else {
    return InvertBySearch(generator, value, out);
  }
}

}  // namespace confute::internal
