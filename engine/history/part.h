// The calls of one key, as a history of their own.
#pragma once

#include <confute/internal/history.h>

#include <cstddef>
#include <string>
#include <vector>

namespace confute::internal {

class HistoryPart final : public Specification {
 public:
  explicit HistoryPart(RecordedSpecification& whole) : whole_(whole) {}

  void Add(size_t index_in_whole, const CallTimes& call) {
    indices_.push_back(index_in_whole);
    calls_.push_back(call);
  }

  const std::vector<CallTimes>& calls() const { return calls_; }
  size_t IndexInWhole(size_t call) const { return indices_[call]; }

  void Step(StateId state, size_t call, std::vector<StateId>& next) override {
    whole_.Step(state, indices_[call], next);
  }
  size_t StateBytes() const override { return whole_.StateBytes(); }

  std::string CallText(size_t call) override { return whole_.CallText(indices_[call]); }
  std::string StateText(StateId state) override { return whole_.StateText(state); }
  std::string WhyNot(StateId state, size_t call) override {
    return whole_.WhyNot(state, indices_[call]);
  }
  std::string InputText(size_t call) { return whole_.InputText(indices_[call]); }
  std::string OutputText(size_t call) { return whole_.OutputText(indices_[call]); }
  std::string KeyText() { return whole_.KeyText(indices_.front()); }

 private:
  RecordedSpecification& whole_;
  std::vector<size_t> indices_;
  std::vector<CallTimes> calls_;
};

}  // namespace confute::internal
