// What a hunt keeps of one property: its corpus, its totals, and a record of each crash file.
//
// Each is written as it comes, by atomic rename, so a kill at any moment leaves a campaign that can
// go on.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/campaign/failure_record.h"
#include "engine/campaign/totals.h"
#include "engine/support/files.h"

namespace confute::internal {

// The folder under --out that holds a folder for each property.
inline constexpr std::string_view kCampaignFolder = "campaign";

// Whether a file is part of some campaign's state or reports.
bool IsInCampaignFolder(const std::string& path);

// Whether `out` holds the campaign of another property too.
bool HoldsOtherCampaigns(const std::string& out, std::string_view property);

class Campaign {
 public:
  struct Found : FailureRecord {
    bool is_new;  // It is from this run.
    // Whether it may be taken as mended if its file passes. That is not so for a failure that has
    // never repeated, since its file may always have passed.
    bool can_be_mended = false;
  };

  // Goes on from what `out` holds. Without it, the state is temporary, and crash files are in the
  // working folder. Throws Error if another process is running the same campaign.
  Campaign(std::string_view property, const std::optional<std::string>& out);
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;
  ~Campaign();

  const std::string& property() const { return property_; }
  // Both are absolute.
  std::string corpus_folder() const { return JoinPath(folder_, "corpus"); }
  std::string record_folder() const { return JoinPath(folder_, "failures"); }

  const Totals& totals() const { return totals_; }
  bool is_resumed() const { return earlier_.runs > 0; }
  uint64_t new_runs() const { return totals_.counts.runs - earlier_.runs; }
  // `counts` are those of this run.
  void Advance(Duration elapsed, FuzzerCounts counts);
  // Throws Error.
  void SaveTotals();

  // Reads any new records. Those whose crash files were deleted are left out.
  std::vector<Found> Failures();
  // Keeps what a triage has shown of a failure. Throws Error.
  void NoteWhetherItRepeats(const Failure& failure, bool repeats) const;

  // The sample of the last run that fuzzed. Both throw Error.
  void SaveSample(const std::vector<std::string>& inputs) const;
  std::vector<std::string> LoadSample() const;

 private:
  std::string VerdictFile(const Failure& failure) const;

  std::string property_;
  std::string out_;
  std::string folder_;
  pid_t owner_of_temporary_ = 0;
  Descriptor lock_;
  FuzzerCounts earlier_;
  uint64_t most_edges_ = 0;  // In this run. An earlier build may have had more.
  Totals totals_;
  std::map<std::string, Found> records_;
};

}  // namespace confute::internal
