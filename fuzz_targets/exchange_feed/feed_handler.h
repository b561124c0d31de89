// The system under test. It rebuilds one security's books from the messages that reach it, and
// recovers from gaps with a cache and snapshots.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "defect.h"
#include "messages.h"

namespace market {

enum class Status : uint8_t { kNormal, kInRecovery };

enum class Transition : uint8_t {
  kNotRelevant,
  kNormal,
  kChangeToRecovery,
  kCacheAdd,
  kSnapshot,
  kChangeToNormal,
};

struct HandlerOptions {
  int security = 1;
  // An illiquid security gets no snapshots. It is taken for one if, on both channels, two of this
  // security's come before one of its own, and the handler then recovers despite gaps.
  std::optional<int> reference_security{};
  Defect defect = Defect::kNone;
};

class FeedHandler {
 public:
  // Called after each transition.
  using Observer = std::function<void(const FeedHandler&, Transition)>;

  FeedHandler(const HandlerOptions& options, Observer observer);

  void Receive(const Packet& packet);

  Status status() const { return status_; }
  int last() const { return last_; }
  const std::vector<RefreshMessage>& cache() const { return cache_; }
  const Books& books() const { return books_; }
  const Book& combined() const { return combined_; }
  bool is_publishable() const { return status_ == Status::kNormal && has_books_; }
  // Whether it has ever recovered across a gap, so that its books may be wrong.
  bool has_skipped_gaps() const { return has_skipped_gaps_; }

 private:
  void Take(const RefreshMessage& refresh, Channel channel);
  void Take(const SnapshotMessage& snapshot, Channel channel);
  bool IsRelevant(const RefreshMessage& refresh) const;
  void Apply(const RefreshMessage& refresh);
  void Cache(const RefreshMessage& refresh);
  bool Adopt(const SnapshotMessage& snapshot);
  bool IsCacheUnbroken() const;
  bool SeemsIlliquid(const SnapshotMessage& snapshot, Channel channel);
  void StartRecovery();
  void Recover();
  bool Has(Defect defect) const { return options_.defect == defect; }
  void Log(Transition transition) const { observer_(*this, transition); }

  HandlerOptions options_;
  Observer observer_;
  Status status_ = Status::kNormal;
  int last_ = 0;
  std::vector<RefreshMessage> cache_;  // By number, with no duplicates.
  Books books_;
  Book combined_;
  bool has_books_ = false;
  bool has_skipped_gaps_ = false;
  std::array<int, 2> references_seen_{};  // On each snapshot channel.
};

}  // namespace market
