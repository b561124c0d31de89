// Generators of trees under a budget. They shrink towards a leaf, or towards one of their subtrees.
#pragma once

#include <confute/gen/combinators.h>
#include <confute/gen/containers.h>
#include <confute/internal/inversion.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace confute {
namespace gen {

// The options of the outermost recursive draw apply to all the draws inside it.
struct RecursionOptions {
  size_t max_size = 100;    // The most branches in the whole value.
  uint32_t max_depth = 16;  // The most branches on a path from the root.
};

}  // namespace gen

namespace internal {

// Chooses between a leaf and a branch. A branch counts towards the depth until this is destroyed.
class RecursionStep {
 public:
  RecursionStep(Source& source, Tag tag, const gen::RecursionOptions& options);
  RecursionStep(const RecursionStep&) = delete;
  RecursionStep& operator=(const RecursionStep&) = delete;
  ~RecursionStep();

  bool is_branch() const { return is_branch_; }

 private:
  Source& source_;
  bool is_branch_;
};

template <class T, class Leaf, class Branch>
class LeafOrBranchGenerator : public NodeGenerator<LeafOrBranchGenerator<T, Leaf, Branch>, T> {
 public:
  LeafOrBranchGenerator(Leaf leaf, Branch branch, const gen::RecursionOptions& options)
      : leaf_(std::move(leaf)), branch_(std::move(branch)), options_(options) {}

  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    const RecursionStep step(source, tag, options_);
    return step.is_branch() ? source.Draw(branch_) : source.Draw(leaf_);
  }

  // The size and depth limits are checked later, when the choices are replayed.
  bool Invert(const T& value, ChoiceList& out) const {
    const size_t mark = out.GetMark();
    if (out.Integer(0) && internal::Invert(leaf_, value, out)) return true;
    out.Rewind(mark);
    if (!out.Descend()) return false;
    const bool is_made = out.Integer(1) && internal::Invert(branch_, value, out);
    out.Ascend();
    return is_made;
  }

 private:
  Leaf leaf_;
  Branch branch_;
  gen::RecursionOptions options_;
};

template <class T>
struct RecursiveGenerator : NodeGenerator<RecursiveGenerator<T>, T> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE T DrawNode(Source& source, Tag tag) const {
    return (*whole)->DrawNode(source, tag);
  }
  bool Invert(const T& value, ChoiceList& out) const { return (*whole)->Invert(value, out); }

  const std::optional<Gen<T>>* whole;
  // Empty in the copy that `whole` itself holds, to avoid a cycle of owners.
  std::optional<SharedObject> owner;
};

}  // namespace internal

namespace gen {

// A value from `branch` while the budget lasts, or from `leaf`. Generators that call each other
// through it share one budget:
//
//   std::string Values(Source& s) { return s.Draw(LeafOrBranch(Numbers, OneOf(Lists, Objects))); }
template <class Leaf, class Branch>
auto LeafOrBranch(Leaf leaf, Branch branch, const RecursionOptions& options = {}) {
  static_assert(Generator<Leaf> && Generator<Branch>, "gen::LeafOrBranch needs two generators.");
  using T = ValueOf<Branch>;
  auto leaves = internal::Converted<T>(std::move(leaf));
  return internal::LeafOrBranchGenerator<T, decltype(leaves), Branch>(std::move(leaves),
                                                                      std::move(branch), options);
}

// The same, without a named function. `extend` takes the generator of subtrees and returns the
// generator of a branch.
template <class Leaf, class Extend>
auto Recursive(Leaf leaf, Extend extend, const RecursionOptions& options = {}) {
  static_assert(Generator<Leaf>, "gen::Recursive takes a generator of leaves, then a function.");
  using T = ValueOf<Leaf>;
  static_assert(std::is_invocable_v<Extend&, const Gen<T>&>,
                "The function of gen::Recursive must take a confute::Gen<T> of the leaves' type.");
  const auto owner = internal::SharedObject::Make(std::optional<Gen<T>>());
  auto* const whole = static_cast<std::optional<Gen<T>>*>(owner.get());
  const Gen<T> subtrees = internal::RecursiveGenerator<T>{{}, whole, std::nullopt};
  whole->emplace(LeafOrBranch(std::move(leaf), internal::Converted<T>(extend(subtrees)), options));
  return internal::RecursiveGenerator<T>{{}, whole, owner};
}

}  // namespace gen
}  // namespace confute
