// A learner is the part of a feature that watches a fuzzer's runs. It keeps what the feature's
// mutations need to know, and may ask for runs of its own.
#pragma once

#include <confute/internal/property.h>

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/choice/case.h"
#include "engine/mutate/mutation_id.h"
#include "engine/support/random.h"

namespace confute::internal {

class Learner {
 public:
  // A case that has joined the corpus. EdgeCounters still holds the counts of its run.
  struct NewEntry {
    CaseView view;
    CaseView parent;  // Empty if it is unknown.
    bool has_new_edges = false;
  };
  // The run that has just ended, whose counts EdgeCounters holds.
  struct Turn {
    CaseView recorded;
    bool was_requested = false;            // It ran the case that NextCase returned last.
    bool has_watched_comparisons = false;  // If so, they are in comparison_log.
    bool may_probe = true;
    Random& random;
  };
  struct Request {
    const Case* next = nullptr;  // Null if the learner needs no run now.
    MutationId mutation = kProbe;
  };

  virtual ~Learner() = default;

  virtual void AddEntry(const NewEntry& entry) = 0;
  // Takes a case whose run has filled comparison_log.
  virtual void LearnComparisons(CaseView view) = 0;
  // Is called after every run.
  virtual Request NextCase(const Turn& turn) = 0;
  // Takes the new text that some mutation has for a sentence. Returns the text to write, or nothing
  // if it is not in the language, or that is another learner's.
  virtual std::optional<std::string_view> Admit(CaseView /*view*/, NodeId /*sentence*/,
                                                std::string_view /*text*/, Random& /*random*/) {
    return std::nullopt;
  }
};

// See features/feature.h.
std::vector<std::unique_ptr<Learner>> LearnersOfFeatures(const Property& property);

}  // namespace confute::internal
