#include "feed_handler.h"

#include <algorithm>
#include <utility>

namespace market {

FeedHandler::FeedHandler(const HandlerOptions& options, Observer observer)
    : options_(options), observer_(std::move(observer)) {}

void FeedHandler::Receive(const Packet& packet) {
  for (const Message& message : packet.messages)
    std::visit([&](const auto& each) { Take(each, packet.channel); }, message);
}

bool FeedHandler::IsRelevant(const RefreshMessage& refresh) const {
  const bool caches_anything = Has(Defect::kOldMessagesCached) && status_ == Status::kInRecovery;
  return refresh.security == options_.security && (refresh.number > last_ || caches_anything) &&
         refresh.level >= 0 && refresh.level <= kDepth;
}

void FeedHandler::Take(const RefreshMessage& refresh, Channel /*channel*/) {
  if (!IsRelevant(refresh)) return Log(Transition::kNotRelevant);
  if (status_ == Status::kInRecovery) {
    Cache(refresh);
    Log(Transition::kCacheAdd);
    if (IsCacheUnbroken()) Recover();
  } else if (refresh.number > last_ + 1) {
    Cache(refresh);
    StartRecovery();
  } else {
    Apply(refresh);
    ++last_;
    refresh.entry == Entry::kEmptyBook ? StartRecovery() : Log(Transition::kNormal);
  }
}

void FeedHandler::Take(const SnapshotMessage& snapshot, Channel channel) {
  if (status_ == Status::kNormal) return Log(Transition::kNotRelevant);
  const bool seems_illiquid = SeemsIlliquid(snapshot, channel);
  if (snapshot.security != options_.security && !Has(Defect::kOtherSnapshot)) {
    Log(Transition::kNotRelevant);
    if (!seems_illiquid) return;
    has_skipped_gaps_ = true;
    return Recover();
  }
  const bool is_adopted = Adopt(snapshot);
  Log(Transition::kSnapshot);
  if (is_adopted && IsCacheUnbroken()) Recover();
}

void FeedHandler::Apply(const RefreshMessage& refresh) {
  if (refresh.entry == Entry::kEmptyBook) {
    books_ = {};
  } else if (refresh.level > 0) {
    Levels& current = books_[refresh.book()][refresh.side()];
    Levels changed = current;
    if (refresh.action == Action::kDelete) {
      RemoveLevel(changed, refresh.level);
    } else {
      changed[refresh.level - 1] = refresh.order;
    }
    if (refresh.action == Action::kDelete || IsSorted(refresh.side(), changed)) current = changed;
    books_ = WithoutImpliedCounts(books_);
  }
  combined_ = Combine(books_);
  has_books_ = true;
}

void FeedHandler::Cache(const RefreshMessage& refresh) {
  const auto place = std::find_if(cache_.begin(), cache_.end(), [&](const RefreshMessage& cached) {
    return cached.number >= refresh.number;
  });
  if (place == cache_.end() || place->number != refresh.number) cache_.insert(place, refresh);
}

bool FeedHandler::Adopt(const SnapshotMessage& snapshot) {
  const int number =
      Has(Defect::kPacketNumberUsed) ? snapshot.last_refresh_packet : snapshot.number;
  if (number < last_) return false;
  if (!Has(Defect::kBooksNotAdopted)) books_ = WithoutImpliedCounts(snapshot.books);
  has_books_ = true;
  last_ = number;
  std::erase_if(cache_, [&](const RefreshMessage& cached) { return cached.number <= number; });
  return true;
}

bool FeedHandler::IsCacheUnbroken() const {
  int expected = last_;
  return std::all_of(cache_.begin(), cache_.end(),
                     [&](const RefreshMessage& cached) { return cached.number == ++expected; });
}

bool FeedHandler::SeemsIlliquid(const SnapshotMessage& snapshot, Channel channel) {
  int& seen = references_seen_[channel == Channel::kSnapshotA ? 0 : 1];
  if (snapshot.security == options_.security) {
    seen = 0;
  } else if (snapshot.security == options_.reference_security) {
    ++seen;
  }
  return references_seen_[0] >= 2 && references_seen_[1] >= 2;
}

void FeedHandler::StartRecovery() {
  status_ = Status::kInRecovery;
  references_seen_ = {};
  Log(Transition::kChangeToRecovery);
}

void FeedHandler::Recover() {
  for (const RefreshMessage& refresh : std::exchange(cache_, {})) {
    if (refresh.entry != Entry::kEmptyBook || !Has(Defect::kCachedResetIgnored)) Apply(refresh);
    if (!Has(Defect::kLastNotAdvanced)) last_ = refresh.number;
  }
  combined_ = Combine(books_);
  status_ = Status::kNormal;
  Log(Transition::kChangeToNormal);
}

}  // namespace market
