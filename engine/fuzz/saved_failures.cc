#include "engine/fuzz/saved_failures.h"

#include <algorithm>
#include <utility>

#include "engine/observe/coverage.h"
#include "engine/report/text_report.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr uint8_t kAlwaysKeptPerFailure = 4;
constexpr uint8_t kMaxKeptPerFailure = 100;
constexpr uint32_t kFramesInIdentity = 12;
constexpr uintptr_t kSmallestPage = 4096;

// This is cheaper than Identify, but may split one bug. The triage at the end merges the parts.
uint64_t RawIdentity(const RawFailure& failure) {
  uint64_t hash = HashBytes(failure.cause.view(), HashBytes(failure.file.view(), failure.line));
  if (failure.kind != FailureKind::kTimeout && failure.file.view().empty()) {
    for (uint32_t i = 0; i < std::min(failure.stack.size, kFramesInIdentity); ++i) {
      // Only the offset in its page is the same in each job of a campaign.
      hash = Combine(hash, failure.stack.addresses[i] % kSmallestPage);
    }
  }
  return Mix(Combine(hash, static_cast<uint64_t>(failure.kind)));
}

}  // namespace

bool SavedFailures::IsWorthKeeping(const RawFailure& failure) {
  const uint64_t identity = RawIdentity(failure);
  uint8_t& kept = inputs_by_failure_[identity % std::size(inputs_by_failure_)];
  if (kept == kMaxKeptPerFailure || kept_count_ == kMaxKept) return false;
  bool is_worth = kept < kAlwaysKeptPerFailure;
  const std::span counters = EdgeCounters();
  for (size_t edge = 0; edge < counters.size(); ++edge) {
    if (counters[edge] == 0) continue;
    is_worth |= !std::exchange(is_edge_known_[(identity + edge) % std::size(is_edge_known_)], true);
  }
  if (is_worth) ++kept;
  return is_worth;
}

void SavedFailures::SetFolders(const Campaign& campaign, const std::string& out,
                               std::string_view subfolder) {
  out_folder_ = AbsolutePath(out);
  subfolder_ = subfolder;
  record_folder_ = campaign.record_folder();
}

// The record comes first, since a crash file that has none would be forgotten after a kill.
void SavedFailures::Keep(std::string_view input, const Failure& failure) {
  if (kept_count_ == kMaxKept) return;
  const std::string name = NameCrashFile(input).data();
  const std::string file = subfolder_.view().empty() ? name : JoinPath(subfolder_.view(), name);
  WriteFileAtomically(JoinPath(record_folder_.view(), name), SerializeRecord({file, failure}));
  if (const std::string error = TryToSave(JoinPath(out_folder_.view(), file), input);
      !error.empty())
    throw Error(error);
  ++kept_count_;
}

std::string SavedFailures::Announcement(std::string_view property, Failure failure) {
  if (std::exchange(is_announced_[HashBytes(failure.id) % std::size(is_announced_)], true))
    return "";
  failure.message.resize(std::min(failure.message.find('\n'), failure.message.size()));
  return std::string(kAnnouncement) + FormatHeadline(property, failure);
}

void SavedFailures::Ban(std::string_view input) {
  const uint64_t hash = HashBytes(input);
  banned_[hash % std::size(banned_)] = hash;
}

bool SavedFailures::IsBanned(std::string_view input) const {
  const uint64_t hash = HashBytes(input);
  return banned_[hash % std::size(banned_)] == hash;
}

}  // namespace confute::internal
