// Finds the size fields of a corpus entry from coverage alone.
//
// A number is a size if raising it loses some of the entry's edges, and inserting as many bytes
// brings them back. A fuzzer's mutator cannot run a case, so this gives out one probe at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/features/bytes/sized_text.h"

namespace confute::internal {

class SizeProber {
 public:
  // The first probe is the text itself.
  void Start(const SizedText& text, size_t max_size);
  std::string_view probe() const { return probe_.text(); }
  // Takes the counters of the probe's run, and makes the next. Returns false if there is none.
  bool Advance(std::span<const uint8_t> counters);

  // Lets every place be tried again.
  void ForgetMisses() { misses_ = {}; }

  // The text, with the fields that have been found so far.
  const SizedText& result() const { return text_; }

 private:
  enum class Step : uint8_t { kText, kRaised, kExtended };

  struct Guess {
    SizeField size;
    bool repeats_content = false;  // Zeros are inserted otherwise, which need not make a record.
  };

  size_t CountLostEdges(std::span<const uint8_t> counters) const;
  bool RaiseNextCandidate();
  bool ExtendNextGuess();
  uint8_t& MissesAround(size_t at);

  SizedText text_;
  SizedText probe_;
  std::vector<uint32_t> edges_;  // Those that the text itself reaches.
  bool is_text_ = false;
  Step step_ = Step::kText;
  size_t at_ = 0;
  absl::InlinedVector<SizeField, 4> candidates_;  // The untried ones at `at_`.
  std::vector<Guess> guesses_;                    // Where the current one may count, the best last.
  std::optional<SizeField> best_guess_;
  size_t least_lost_ = 0;
  // Entries share most of their bytes, so a place that held no size is not tried in every one.
  std::array<uint8_t, 1 << 16> misses_{};
};

}  // namespace confute::internal
