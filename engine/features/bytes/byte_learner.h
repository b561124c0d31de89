// What the fuzzer has learned about the program's strings: their size fields, the checksums that it
// tests, its words, and examples to take parts from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/features/bytes/checksum_sites.h"
#include "engine/features/bytes/dictionary.h"
#include "engine/features/bytes/size_prober.h"
#include "engine/mutate/learner.h"
#include "engine/observe/edge_set.h"

namespace confute::internal {

class ByteLearner final : public Learner {
 public:
  void AddEntry(const NewEntry& entry) override;
  void LearnComparisons(CaseView view) override;
  Request NextCase(const Turn& turn) override;

  // Starts an edit of a string, with whatever size fields are known for it. The result lasts until
  // the next call.
  SizedText& StartEdit(std::string_view text, size_t max_size);
  // An example of what this string has held, or null.
  const SizedText* PickExample(const Node& string, Random& random) const;
  Dictionary& dictionary() { return dictionary_; }

  // Keeps a string, in place of the oldest one if there are too many.
  SizedText& Remember(const Node& string, std::string_view text, bool is_example);
  // Gives a string that is kept its size fields.
  void SetSizes(const SizedText& text);

 private:
  struct Known {
    SizedText text;
    uint32_t label = 0;
    bool is_example = false;
  };
  // A string of an entry, whose size fields are still to be found.
  struct Unprobed {
    Case entry;
    NodeId string;
  };

  SizedText* Find(std::string_view text);
  const Case* Repair(const Turn& turn);
  const Case* Probe(const Turn& turn);
  const Case* WriteProbe();
  void ProbeAgain();
  bool MayProbe() const;

  std::deque<Known> known_;
  size_t next_known_ = 0;
  absl::flat_hash_map<uint64_t, size_t> known_by_hash_;
  std::vector<size_t> examples_;
  SizedText edited_;
  const SizedText* last_edited_ = nullptr;
  Dictionary dictionary_;

  ChecksumSites checksums_;
  ChecksumRepair repair_{16};
  uintptr_t repaired_site_ = 0;  // Where the repair that is under way began, or zero.
  EdgeSet edges_before_repair_;  // Only for a comparison on trial.

  std::deque<Unprobed> unprobed_;       // The newest is last.
  std::deque<Unprobed> probed_before_;  // The first few since a checksum was last confirmed.
  std::optional<Unprobed> probed_;
  SizeProber prober_;
  Case probe_;
  bool is_probe_running_ = false;
  bool has_sizes_ = false;

  uint64_t runs_ = 0;
  uint64_t finds_ = 0;
  uint64_t probes_ = 0;
  uint64_t probes_without_result_ = 0;
};

}  // namespace confute::internal
