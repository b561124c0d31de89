// Compares the checker with trying every order of every choice of calls.
#include <confute/for_all.h>
#include <confute/history.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

namespace confute {
namespace {

// A call returns the old value, and may or may not store its own. The input 0 only reads.
struct LossyCell {
  using State = int;
  using Input = int;
  using Output = int;

  static std::vector<int> Next(int state, int input, const int* output) {
    if (output != nullptr && *output != state) return {};
    if (input == 0) return {state};
    return input == 1 ? std::vector{input} : std::vector{state, input};
  }
};

// Few distinct times, so that many are equal. Each thread's calls are listed in their order.
History<LossyCell> DrawHistory(Source& s) {
  History<LossyCell> history(s.Draw("calls", gen::Integers<size_t>(0, 6)));
  std::array<uint64_t, 4> clocks{};
  for (RecordedCall<LossyCell>& call : history) {
    call.thread = s.Draw("thread", gen::Integers<uint64_t>(0, clocks.size() - 1));
    uint64_t& clock = clocks[call.thread];
    call.start = clock += s.Draw("pause", gen::Integers<uint64_t>(0, 4));
    const auto length = s.Draw("length", gen::Integers<uint64_t>(0, 4));
    if (length < 4) call.end = clock += length;
    call.input = s.Draw("input", gen::Integers(0, 2));
    call.output = s.Draw("output", gen::Integers(0, 2));
  }
  return history;
}

bool Fits(const History<LossyCell>& history, const std::vector<size_t>& order,
          Consistency consistency) {
  std::set<int> states = {0};
  std::vector<bool> is_placed(history.size());
  for (const size_t index : order) {
    const RecordedCall<LossyCell>& call = history[index];
    for (size_t other = 0; other < history.size(); ++other) {
      if (is_placed[other] || history[other].end == kNoResponse) continue;
      if (history[other].thread == call.thread && other < index) return false;
      if (consistency == Consistency::kLinearizable && history[other].end < call.start)
        return false;
    }
    is_placed[index] = true;
    std::set<int> next;
    for (const int state : states) {
      const int* output = call.end == kNoResponse ? nullptr : &call.output;
      for (const int reached : LossyCell::Next(state, call.input, output)) next.insert(reached);
    }
    states = std::move(next);
    if (states.empty()) return false;
  }
  return true;
}

size_t CountResponses(const History<LossyCell>& history, const std::vector<size_t>& calls) {
  return std::count_if(calls.begin(), calls.end(),
                       [&](size_t call) { return history[call].end != kNoResponse; });
}

// The most calls with responses that any legal order holds.
size_t MostResponses(const History<LossyCell>& history, Consistency consistency) {
  size_t most = 0;
  for (unsigned subset = 0; subset < 1U << history.size(); ++subset) {
    std::vector<size_t> order;
    for (size_t call = 0; call < history.size(); ++call) {
      if ((subset >> call & 1) != 0) order.push_back(call);
    }
    const size_t responses = CountResponses(history, order);
    do {
      if (responses > most && Fits(history, order, consistency)) most = responses;
    } while (responses > most && std::next_permutation(order.begin(), order.end()));
  }
  return most;
}

TEST(HistoryOracle, AgreesOnTheVerdictAndOnTheLongestOrder) {
  const auto agrees = [](Source& s) {
    const auto consistency = s.Draw(
        "consistency", gen::Elements({Consistency::kLinearizable, Consistency::kSequential}));
    const History<LossyCell> history = DrawHistory(s);
    const HistoryResult result = CheckHistory(LossyCell(), history, {.consistency = consistency});
    const size_t most = MostResponses(history, consistency);
    const size_t all = std::count_if(history.begin(), history.end(),
                                     [](const auto& call) { return call.end != kNoResponse; });
    CONFUTE_CHECK_EQ(result.verdict,
                     most == all ? HistoryVerdict::kLegal : HistoryVerdict::kIllegal);
    CONFUTE_CHECK(Fits(history, result.order, consistency));
    CONFUTE_CHECK_EQ(CountResponses(history, result.order), most);
  };
  const auto result = ForAll({.seed = 1, .runs = 50'000}, agrees);
  EXPECT_TRUE(result) << result;
}

}  // namespace
}  // namespace confute
