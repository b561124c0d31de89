#include "engine/fuzz/saved_failures.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/failure/identity.h"
#include "engine/observe/coverage.h"
#include "engine/report/text_report.h"
#include "engine/support/files.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr uint8_t kAlwaysKeptPerFailure = 4;
constexpr uint8_t kMaxKeptPerFailure = 100;
constexpr uint32_t kFramesInIdentity = 12;

// This is cheaper than Identify, but may split one bug. The triage at the end merges the parts.
uint64_t RawIdentity(const RawFailure& failure) {
  uint64_t hash = HashBytes(failure.cause.view(), HashBytes(failure.file.view(), failure.line));
  if (failure.kind != FailureKind::kTimeout && failure.file.view().empty()) {
    for (uint32_t i = 0; i < std::min(failure.stack.size, kFramesInIdentity); ++i) {
      hash = Combine(hash, failure.stack.addresses[i]);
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

void SavedFailures::Keep(std::string_view input, const std::string& folder) {
  if (kept_count_ == kMaxKept) return;
  kept_[kept_count_] = NameCrashFile(input);
  WriteFileAtomically(JoinPath(folder, kept_[kept_count_].data()), input);
  ++kept_count_;
}

std::string SavedFailures::Announcement(std::string_view property, const RawFailure& raw,
                                        std::string_view input) {
  Failure failure = Identify(raw);
  if (std::exchange(is_announced_[HashBytes(failure.id) % std::size(is_announced_)], true))
    return "";
  if (announced_count_ < kMaxAnnounced)
    announced_[announced_count_++] = {raw, NameCrashFile(input)};
  failure.message.resize(std::min(failure.message.find('\n'), failure.message.size()));
  return std::string(kAnnouncement) + FormatHeadline(property, failure);
}

std::vector<SeenFailure> SavedFailures::Announced(const std::string& folder) const {
  std::vector<SeenFailure> seen;
  for (const auto& [failure, file] : std::span(announced_, announced_count_))
    seen.push_back({JoinPath(folder, file.data()), Identify(failure)});
  return seen;
}

std::vector<std::string> SavedFailures::Files(const std::string& folder) const {
  std::set<std::string> files;
  for (size_t i = 0; i < kept_count_; ++i) files.insert(JoinPath(folder, kept_[i].data()));
  return {files.begin(), files.end()};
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
