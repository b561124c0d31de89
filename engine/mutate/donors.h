// Keeps examples of each list's elements and of each alternative, from the cases seen so far.
//
// Bytes do not say where a value ends. To add an element or change an alternative and leave the
// later values as they were, the mutator must write exactly as many bytes as the generator will
// read, so it copies the shape of an example.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/mutate/case_cache.h"
#include "engine/support/random.h"

namespace confute::internal {

// Identifies the generator that drew a node: by its label, or else by its place under the nearest
// labelled ancestor.
using Role = uint64_t;
Role RoleOf(CaseView view, NodeId id);

// One node of some case.
struct Part {
  CaseView view;
  NodeId id;
};

class Donors {
 public:
  void Collect(const CaseCache& cache, CaseCache::Position position, Random& random);

  // `variant` is an alternative's index, or zero for an element of a list.
  std::optional<Part> Find(const CaseCache& cache, Role role, uint64_t variant,
                           Random& random) const;

 private:
  static constexpr size_t kBuckets = 4096;
  static constexpr size_t kWays = 8;

  struct Entry {
    uint64_t key;
    CaseCache::Position position;
    NodeId id;
  };

  void Visit(CaseView view, CaseCache::Position position, NodeId parent, Role role, Random& random);

  Entry entries_[kBuckets][kWays];
};

}  // namespace confute::internal
