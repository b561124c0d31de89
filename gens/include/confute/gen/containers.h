// Generators of containers. They shrink towards fewer elements, then towards simpler ones.
#pragma once

#include <confute/gen/sizes.h>
#include <confute/gen/tuples.h>
#include <confute/internal/conversion.h>
#include <confute/internal/lists.h>
#include <confute/source.h>

#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

template <class Container, class G>
class ContainerGenerator : public NodeGenerator<ContainerGenerator<Container, G>, Container> {
 public:
  constexpr explicit ContainerGenerator(G element, SizeRange size = {})
      : element_(std::move(element)), size_(size) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE Container DrawNode(Source& source, Tag tag) const {
    if constexpr (KeyedContainer<Container>) {
      Container container;
      DrawDistinct(source, tag, element_, size_,
                   [&](ValueOf<G>&& element) CONFUTE_INTERNAL_UNCOVERED_INLINE {
                     return Insert(container, std::move(element));
                   });
      return container;
    } else if constexpr (Sequence<Container> || Adaptor<Container>) {
      return DrawSequence<Container>(source, tag);
    } else if constexpr (auto all = DrawSequence<std::vector<ValueOf<G>>>(source, tag);
                         Valarray<Container>) {
      return Container(all.data(), all.size());
    } else {
      return Container(std::make_move_iterator(all.begin()), std::make_move_iterator(all.end()));
    }
  }

  bool Invert(const Container& container, ChoiceList& out) const {
    return InvertList(element_, size_, container, out);
  }

 private:
  template <class Result>
  CONFUTE_INTERNAL_UNCOVERED_INLINE Result DrawSequence(Source& source, Tag tag) const {
    Result result;
    if constexpr (requires { result.reserve(result.capacity()); }) Reserve(result, size_.min);
    ListCursor cursor(ChooserOf(source), tag, size_);
    if constexpr (!requires { element_.DrawNode(source, tag); }) {
      if (cursor.OmitElementSpans()) {
        while (cursor.Next()) Append(result, ValueOf<G>(element_(source)));
        return result;
      }
    }
    while (cursor.Next()) Append(result, source.Draw(element_));
    return result;
  }

  // These are flattened, because the standard library's own branches would count as coverage.
  template <class Result>
  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED static void Append(Result& result,
                                                                 ValueOf<G>&& element) {
    if constexpr (Sequence<Result>) {
      result.push_back(std::move(element));
    } else {
      result.push(std::move(element));
    }
  }

  template <class Result>
  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED static void Reserve(Result& result, size_t size) {
    result.reserve(size);
  }

  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED static bool Insert(Container& container,
                                                                 ValueOf<G>&& element) {
    if constexpr (MapLike<Container>) {
      if (HoldsNan(element.first)) return false;
    } else {
      if (HoldsNan(element)) return false;
    }
    const size_t size = container.size();
    container.insert(std::move(element));
    return container.size() > size;
  }

  G element_;
  SizeRange size_;
};

// The type that is drawn for each element. A map's key is not const in it.
template <class Container>
struct StoredElement {
  using Type = typename Container::value_type;
};
template <MapLike Container>
struct StoredElement<Container> {
  using Type = std::pair<typename Container::key_type, typename Container::mapped_type>;
};

}  // namespace internal

namespace gen {

// A std::vector of values from `element`.
template <class G>
auto Vectors(G element, const SizeOptions& options = {}) {
  static_assert(Generator<G>, "gen::Vectors needs a generator, such as gen::Any<int>().");
  return internal::ContainerGenerator<std::vector<ValueOf<G>>, G>(
      std::move(element), internal::CheckSizes("Vectors", options.min_size, options.max_size));
}

// Any sequence, adaptor or set, such as Containers<std::set<int>>(Integers(0, 9)).
template <class Container, class G>
auto Containers(G element, const SizeOptions& options = {}) {
  static_assert(Generator<G>, "gen::Containers needs a generator of its elements.");
  auto stored =
      internal::Converted<typename internal::StoredElement<Container>::Type>(std::move(element));
  return internal::ContainerGenerator<Container, decltype(stored)>(
      std::move(stored), internal::CheckSizes("Containers", options.min_size, options.max_size));
}

// Any map, from the generators of its keys and of its values.
template <class Container, Generator Keys, Generator Values>
auto Containers(Keys keys, Values values, const SizeOptions& options = {}) {
  static_assert(internal::MapLike<Container>,
                "Only a map takes two generators in gen::Containers.");
  return Containers<Container>(
      Pairs(internal::Converted<typename Container::key_type>(std::move(keys)),
            internal::Converted<typename Container::mapped_type>(std::move(values))),
      options);
}

}  // namespace gen
}  // namespace confute
