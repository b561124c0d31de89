// Explains a history that fits no order: the longest legal order, why it cannot go on, and a
// timeline of the calls near its end.

#include <confute/internal/history.h>
#include <confute/internal/ordering.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "engine/support/columns.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxListedCalls = 10;
constexpr size_t kMaxLateCalls = 3;
constexpr size_t kMaxQuotedText = 240;
constexpr size_t kMaxShownThreads = 4;
constexpr size_t kMaxShownPlacedCalls = 6;
constexpr size_t kMaxCellText = 40;

struct DeadEnd {
  std::vector<size_t> unplaced;  // Each thread's first call that has a response but no place.
  size_t earliest = 0;           // The one of them that ended first.
};

DeadEnd FindDeadEnd(std::span<const CallTimes> calls, const Ordering& ordering) {
  std::vector<bool> is_placed(calls.size());
  for (const size_t call : ordering.calls) is_placed[call] = true;
  std::map<uint64_t, size_t> first_of_thread;
  for (size_t call = 0; call < calls.size(); ++call) {
    if (is_placed[call] || calls[call].end == kNoResponse) continue;
    size_t& first = first_of_thread.try_emplace(calls[call].thread, call).first->second;
    if (calls[call].start < calls[first].start) first = call;
  }
  DeadEnd dead_end;
  for (const auto& [thread, call] : first_of_thread) {
    if (dead_end.unplaced.empty() || calls[call].end < calls[dead_end.earliest].end)
      dead_end.earliest = call;
    dead_end.unplaced.push_back(call);
  }
  return dead_end;
}

// Leaves out the middle of a long text.
std::string Elide(std::string text, size_t limit) {
  if (text.size() <= limit) return text;
  const auto start_of_character = [&](size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80) --at;
    return at;
  };
  const size_t from = start_of_character(limit / 2);
  return text.replace(from, start_of_character(text.size() - limit / 2 + 3) - from, "...");
}

struct Excerpt {
  std::set<uint64_t> threads;
  std::vector<size_t> calls;
};

// Chooses the calls to show, most relevant first: the unplaced call that ended earliest, the last
// calls that were placed, and the other unplaced calls that could have come next.
Excerpt ChooseExcerpt(std::span<const CallTimes> calls, const Ordering& ordering) {
  Excerpt excerpt;
  const auto add = [&](size_t call) {
    const uint64_t thread = calls[call].thread;
    if (excerpt.threads.size() < kMaxShownThreads) excerpt.threads.insert(thread);
    if (excerpt.threads.contains(thread)) excerpt.calls.push_back(call);
  };
  const auto [unplaced, earliest] = FindDeadEnd(calls, ordering);
  add(earliest);
  const size_t placed = std::min(ordering.calls.size(), kMaxShownPlacedCalls);
  std::for_each_n(ordering.calls.rbegin(), placed, add);
  for (const size_t call : unplaced) {
    if (call != earliest && calls[call].start <= calls[earliest].end) add(call);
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

std::string ExplainNoOrder(std::span<const CallTimes> calls, Specification& specification,
                           const OrderingOptions& options, const Ordering& ordering) {
  const auto describe = [&](size_t call) {
    return Format("{}: {}", specification.ThreadText(calls[call].thread),
                  Elide(specification.CallText(call), kMaxQuotedText));
  };

  std::string text;
  const std::string state = Elide(specification.StateText(ordering.state), kMaxQuotedText);
  if (ordering.calls.empty()) {
    text = Format("No call can come first, in the state {}:\n", state);
  } else {
    const size_t shown = std::min(ordering.calls.size(), kMaxListedCalls);
    text = ordering.repeats_open_calls
               ? "The longest order, even if calls with no response could take effect many times:\n"
               : "The longest legal order:\n";
    if (shown < ordering.calls.size()) {
      text += Format("    ({})\n", Count(ordering.calls.size() - shown, "earlier call"));
    }
    for (const size_t call : std::span(ordering.calls).last(shown)) {
      text += Format("    {}\n", describe(call));
    }
    text += Format("It leaves the state {}, and no call can come next:\n", state);
  }

  const auto [unplaced, earliest] = FindDeadEnd(calls, ordering);
  std::vector<size_t> late;
  for (const size_t call : unplaced) {
    if (options.consistency == Consistency::kLinearizable &&
        calls[call].start > calls[earliest].end) {
      late.push_back(call);
    } else {
      text += Format("    {}: {}\n", describe(call),
                     Elide(specification.WhyNot(ordering.state, call), kMaxQuotedText));
    }
  }
  if (late.empty()) return text;
  const std::string reason =
      Format("began after {} ended on {}", Elide(specification.CallText(earliest), kMaxQuotedText),
             specification.ThreadText(calls[earliest].thread));
  if (late.size() > kMaxLateCalls) {
    return text + Format("    the next calls of {} other threads {}\n", late.size(), reason);
  }
  for (const size_t call : late) text += Format("    {}: it {}\n", describe(call), reason);
  return text;
}

std::string FormatTimeline(std::span<const CallTimes> calls, RecordedSpecification& specification,
                           const Ordering& ordering) {
  const Excerpt excerpt = ChooseExcerpt(calls, ordering);
  std::vector<std::string> titles;
  titles.reserve(excerpt.threads.size());
  for (const uint64_t thread : excerpt.threads) titles.push_back(specification.ThreadText(thread));

  std::vector<ColumnEntry> entries;
  for (const auto [call, is_end] : EventsOf(excerpt, calls)) {
    const auto [thread, start, end] = calls[call];
    const std::string text = Elide(
        is_end ? specification.OutputText(call) : specification.InputText(call), kMaxCellText);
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
