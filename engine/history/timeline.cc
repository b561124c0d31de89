#include "engine/history/timeline.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include "engine/history/dead_end.h"
#include "engine/support/columns.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxShownThreads = 4;
constexpr size_t kMaxShownPlacedCalls = 6;
constexpr size_t kMaxCellText = 40;

struct Excerpt {
  std::set<uint64_t> threads;
  std::vector<size_t> calls;
};

// In order of interest: the call that is due first, the last that were placed, and its rivals.
Excerpt ChooseExcerpt(std::span<const CallTimes> calls, const Ordering& ordering) {
  Excerpt excerpt;
  const auto add = [&](size_t call) {
    const uint64_t thread = calls[call].thread;
    if (excerpt.threads.size() < kMaxShownThreads) excerpt.threads.insert(thread);
    if (excerpt.threads.contains(thread)) excerpt.calls.push_back(call);
  };
  const auto [unplaced, first_to_end] = FindDeadEnd(calls, ordering);
  add(first_to_end);
  const size_t placed = std::min(ordering.calls.size(), kMaxShownPlacedCalls);
  std::for_each_n(ordering.calls.rbegin(), placed, add);
  for (const size_t call : unplaced) {
    if (call != first_to_end && calls[call].start <= calls[first_to_end].end) add(call);
  }
  return excerpt;
}

struct TimelineEvent {
  size_t call;
  bool is_end;
};

std::vector<TimelineEvent> EventsOf(const Excerpt& excerpt, std::span<const CallTimes> calls) {
  std::vector<TimelineEvent> events;
  for (const size_t call : excerpt.calls) {
    events.push_back({call, false});
    if (calls[call].end != kNoResponse) events.push_back({call, true});
  }
  const auto rank = [&](const TimelineEvent& event) {
    const CallTimes& call = calls[event.call];
    return std::tuple(event.is_end ? call.end : call.start, call.start, event.call, event.is_end);
  };
  std::sort(events.begin(), events.end(),
            [&](const TimelineEvent& a, const TimelineEvent& b) { return rank(a) < rank(b); });
  return events;
}

}  // namespace

std::string FormatTimeline(HistoryPart& part, const Ordering& ordering) {
  const std::span calls = part.calls();
  const Excerpt excerpt = ChooseExcerpt(calls, ordering);
  std::vector<std::string> titles;
  titles.reserve(excerpt.threads.size());
  for (const uint64_t thread : excerpt.threads) titles.push_back(part.ThreadText(thread));

  std::vector<ColumnEntry> entries;
  for (const auto [call, is_end] : EventsOf(excerpt, calls)) {
    const auto [thread, start, end] = calls[call];
    const std::string text =
        Elide(is_end ? part.OutputText(call) : part.InputText(call), kMaxCellText);
    const auto column = std::distance(excerpt.threads.begin(), excerpt.threads.find(thread));
    entries.push_back({static_cast<size_t>(column),
                       is_end ? Format("{}: -> {}", end, text) : Format("{}: {}", start, text)});
  }
  const size_t shown = excerpt.calls.size();
  return (shown < calls.size() ? Format("{} of the {} calls, by time:\n", shown, calls.size())
                               : "The calls, by time:\n") +
         FormatColumns(titles, entries);
}

}  // namespace confute::internal
