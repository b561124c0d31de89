// Supplies choices from an edited case, which is called the script.
//
// Replay follows the tree rather than the flat sequence. So an edit inside one span, such as a
// longer list or another alternative, does not shift the choices of the spans after it.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/choice/case.h"
#include "engine/choice/random_supplier.h"
#include "engine/choice/supplier.h"

namespace confute::internal {

enum class Fill : uint8_t { kSimplest, kRandom };

struct ReplayOptions {
  Fill missing = Fill::kSimplest;  // For draws that the script lacks.
  uint64_t seed = 0;               // For random fills.
  RandomStyle style = {};
};

class ReplaySupplier final : public Supplier {
 public:
  explicit ReplaySupplier(CaseView script, const ReplayOptions& options = {});

  bool Choose(Node& node) override;
  size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) override;
  bool CanRetry() override;
  CaseView script() const override { return script_; }
  bool HasFollowedScript() const override { return !last_was_random_; }
  void Enter(const Node& span) override;
  void Leave() override;

 private:
  // The script's nodes for one open span.
  struct Level {
    NodeId anchor;  // The first node after the last one matched by label.
    NodeId next;
    NodeId end;
    Fill fill;          // For draws past the end.
    bool holds_random;  // Whether anything below was filled at random.
  };

  // A node of the script, or the fill to use in its place.
  struct Match {
    NodeId id;
    Fill fill;
  };

  NodeId TakeSibling(uint32_t label);
  Match Take(const Node& request);
  bool ChooseElement(Node& node);
  bool FillsAtRandom(Fill fill);

  CaseView script_;
  Fill missing_;
  RandomSupplier random_;
  std::vector<Level> levels_;
  Match chosen_span_{};  // The element or alternative about to be entered.
  bool last_was_random_ = false;
  bool is_retrying_ = false;
};

}  // namespace confute::internal
