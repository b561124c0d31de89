#include "engine/fuzz/saved_failures.h"

#include <algorithm>
#include <utility>

#include "engine/failure/identity.h"
#include "engine/observe/coverage.h"
#include "engine/report/text_report.h"
#include "engine/support/files.h"
#include "engine/support/random.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

constexpr uint8_t kKeptWithoutNews = 4;
constexpr uint8_t kMostKeptOfOneFailure = 100;
constexpr uint32_t kTellingFrames = 12;

// Cheaper than Identify, and finer: the triage at the end merges what this keeps apart.
uint64_t RawIdentity(const RawFailure& failure) {
  uint64_t hash = HashBytes(failure.cause.view(), HashBytes(failure.file.view(), failure.line));
  if (failure.kind != FailureKind::kTimeout && failure.file.view().empty()) {
    for (uint32_t i = 0; i < std::min(failure.stack.size, kTellingFrames); ++i) {
      hash = Combine(hash, failure.stack.addresses[i]);
    }
  }
  return Mix(Combine(hash, static_cast<uint64_t>(failure.kind)));
}

std::string CrashFile(const std::string& folder, std::string_view digest) {
  return JoinPath(folder, std::string("crash-").append(digest));
}

}  // namespace

bool SavedFailures::IsWorthKeeping(const RawFailure& failure) {
  const uint64_t identity = RawIdentity(failure);
  uint8_t& kept = inputs_by_failure_[identity % std::size(inputs_by_failure_)];
  if (kept == kMostKeptOfOneFailure || kept_count_ == kMaxKept) return false;
  bool is_worth = kept < kKeptWithoutNews;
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
  const std::string digest = Sha1Hex(input);
  WriteFileAtomically(CrashFile(folder, digest), input);
  digest.copy(kept_[kept_count_], kDigestSize);
  ++kept_count_;
}

std::string SavedFailures::Announcement(std::string_view property, const RawFailure& raw,
                                        std::string_view input) {
  Failure failure = Identify(raw);
  if (std::exchange(is_announced_[HashBytes(failure.id) % std::size(is_announced_)], true))
    return "";
  if (announced_count_ < kMaxAnnounced) {
    announced_[announced_count_].failure = raw;
    Sha1Hex(input).copy(announced_[announced_count_].digest, kDigestSize);
    ++announced_count_;
  }
  failure.message.resize(std::min(failure.message.find('\n'), failure.message.size()));
  return std::string(kAnnouncement) + FormatHeadline(property, failure);
}

std::vector<SeenFailure> SavedFailures::Announced(const std::string& folder) const {
  std::vector<SeenFailure> seen;
  for (const auto& [failure, digest] : std::span(announced_, announced_count_))
    seen.push_back({CrashFile(folder, {digest, kDigestSize}), Identify(failure)});
  return seen;
}

std::vector<std::string> SavedFailures::Files(const std::string& folder) const {
  std::vector<std::string> files;
  files.reserve(kept_count_);
  for (size_t i = 0; i < kept_count_; ++i)
    files.push_back(CrashFile(folder, {kept_[i], kDigestSize}));
  std::sort(files.begin(), files.end());
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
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
