// Generators of containers. They shrink towards fewer elements, then towards simpler ones.
#pragma once

#include <confute/gen/sizes.h>
#include <confute/source.h>

#include <type_traits>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

// Counts out the elements of a list. Each is a span, so it can be deleted or moved as a whole.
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

template <class Container, class G>
class ContainerGenerator : public NodeGenerator<ContainerGenerator<Container, G>, Container> {
 public:
  constexpr ContainerGenerator(G element, SizeRange size)
      : element_(std::move(element)), size_(size) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE Container DrawNode(Source& source, Tag tag) const {
    Container container;
    if constexpr (requires {
                    container.capacity();
                    container.reserve(size_.min);
                  })
      Reserve(container, size_.min);
    ListCursor cursor(ChooserOf(source), tag, size_);
    if constexpr (!requires { element_.DrawNode(source, tag); }) {
      if (cursor.OmitElementSpans()) {
        while (cursor.Next()) Add(container, ValueOf<G>(element_(source)));
        return container;
      }
    }
    while (cursor.Next()) Add(container, source.Draw(element_));
    return container;
  }

 private:
  // Flattened, because the standard library's own branches would count as coverage.
  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED static void Add(Container& container,
                                                              ValueOf<G>&& element) {
    if constexpr (KeyedContainer<Container>) {
      container.insert(std::move(element));
    } else {
      container.push_back(std::move(element));
    }
  }

  [[gnu::flatten]] CONFUTE_INTERNAL_UNCOVERED static void Reserve(Container& container,
                                                                  size_t size) {
    container.reserve(size);
  }

  G element_;
  SizeRange size_;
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

}  // namespace gen
}  // namespace confute
