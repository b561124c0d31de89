// Checks whether a recorded history of overlapping calls is linearizable.
//
//   struct Counter {
//     using State = int;
//     using Input = int;
//     using Output = int;
//     static int Step(int& total, int amount) { return total += amount; }
//   };
//
//   const confute::History<Counter> history = {
//       {.thread = 0, .start = 0, .end = 3, .input = 1, .output = 3},
//       {.thread = 1, .start = 1, .end = 2, .input = 2, .output = 2},
//   };
//   const auto result = confute::CheckHistory(Counter(), history);
//   EXPECT_TRUE(result) << result;
//
// A model has those three types, and one of these two functions:
//
//   Output Step(State&, const Input&)
//       Applies a call, and gives what it must return.
//   std::vector<State> Next(const State&, const Input&, const Output*)
//       Gives every state that the call can lead to. The output is null if there was no response.
//
// It may also have:
//
//   State Initial()         Without it, the first state is State().
//   auto Key(const Input&)  Calls with different keys are independent, and a State is that of one
//                           key. Keys are compared with <.
#pragma once

#include <confute/internal/history.h>
#include <confute/internal/history_model.h>
#include <confute/internal/ordering.h>

#include <concepts>
#include <cstdint>
#include <vector>

namespace confute {

// The `end` of a call that never returned. It may take effect at any time after its start, or
// never.
using internal::kNoResponse;

// Has `consistency`, `max_steps` and `max_bytes`.
using HistoryOptions = internal::OrderingOptions;

// Times are on one clock, in any unit. A call precedes another if it ends before the other starts.
template <class Model>
struct RecordedCall {
  uint64_t thread = 0;
  uint64_t start = 0;
  uint64_t end = kNoResponse;
  typename Model::Input input{};
  typename Model::Output output{};  // Ignored if there was no response.
};

// Calls may be in any order. Those of one thread with equal starts are taken as they are listed.
template <class Model>
using History = std::vector<RecordedCall<Model>>;

template <class Model>
HistoryResult CheckHistory(const Model& model, const History<Model>& history,
                           const HistoryOptions& options = {}) {
  constexpr bool kSteps = internal::HasStep<Model> || internal::HasNext<Model>;
  constexpr bool kCompares = std::equality_comparable<typename Model::State>;
  static_assert(kSteps,
                "A model needs a const or static Output Step(State&, const Input&), whose Output "
                "has ==, or std::vector<State> Next(const State&, const Input&, const Output*).");
  static_assert(kCompares, "A model's State needs ==. In a struct, default its operator==.");
  if constexpr (kSteps && kCompares) {
    std::vector<internal::CallTimes> times;
    times.reserve(history.size());
    for (const auto& call : history) times.push_back({call.thread, call.start, call.end});
    internal::TypedHistory<Model, RecordedCall<Model>> specification(model, history);
    return internal::CheckRecorded(times, specification.NumberKeys(), specification, options);
  } else {
    return {};
  }
}

}  // namespace confute
