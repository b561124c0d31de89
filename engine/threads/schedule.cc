#include "engine/threads/schedule.h"

#include <algorithm>
#include <utility>

namespace confute::internal {
namespace {

// After this many, sampling stops. That bounds the time spent on switches, and lets the words fit.
constexpr uint32_t kMaxSampledDecisions = 2000;

bool ComesEarlier(const Decision& a, const Decision& b) { return a.at < b.at; }

}  // namespace

void Schedule::Begin(Chooser& chooser) {
  End();
  chooser_ = &chooser;
  text_ = chooser.schedule();
  words_ = ReadSchedule(text_);
  std::stable_sort(words_.decisions.begin(), words_.decisions.end(), ComesEarlier);
  if (!chooser.is_for_mutator()) chooser.ClearSchedule();
}

uint32_t Schedule::End() {
  chooser_ = nullptr;
  words_ = {};
  sampler_.reset();
  next_seed_ = decisions_ = 0;
  return std::exchange(steps_, 0);
}

std::optional<uint32_t> Schedule::Written(const ThreadPosition& at, Decision::Topic topic) const {
  const auto [begin, end] = std::equal_range(words_.decisions.begin(), words_.decisions.end(),
                                             Decision{at, topic, 0}, ComesEarlier);
  const auto found =
      std::find_if(begin, end, [&](const Decision& each) { return each.topic == topic; });
  return found == end ? std::nullopt : std::optional(found->value);
}

void Schedule::TakeStep() {
  for (; next_seed_ < words_.seeds.size() && words_.seeds[next_seed_].first_step <= steps_;
       ++next_seed_) {
    sampler_.emplace(words_.seeds[next_seed_].letters);
  }
  ++steps_;
}

void Schedule::Record(const Decision& decision) {
  ++decisions_;
  if (!chooser_->is_for_mutator()) chooser_->AddToSchedule(WordOf(decision));
}

ThreadId Schedule::ChooseThread(const ThreadPosition& at, std::span<const ThreadOption> options,
                                ThreadId usual, Occasion occasion) {
  if (options.size() < 2) return usual;
  if (occasion != Occasion::kPlainAccess) TakeStep();
  if (decisions_ >= kMaxSampledDecisions) sampler_.reset();
  ThreadId next = usual;
  if (sampler_ && (occasion != Occasion::kPlainAccess || SamplesPlainAccesses()))
    next = sampler_->ChooseThread(options, at.thread, usual, occasion);
  if (const std::optional<uint32_t> written = Written(at, Decision::Topic::kNextThread)) {
    for (const ThreadOption& option : options) {
      if (option.thread == *written) next = option.thread;
    }
  }
  return next;
}

uint32_t Schedule::ChooseValue(const ThreadPosition& at, Decision::Topic topic, uint32_t count) {
  if (count < 2) return 0;
  TakeStep();
  const uint32_t sampled =
      sampler_ && decisions_ < kMaxSampledDecisions ? sampler_->ChooseValue(topic, count) : 0;
  const uint32_t value = std::min(Written(at, topic).value_or(sampled), count - 1);
  if (value != 0) Record({at, topic, value});
  return value;
}

}  // namespace confute::internal
