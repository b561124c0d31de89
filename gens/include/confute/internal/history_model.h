// Presents a user's model and history to the untyped search.
#pragma once

#include <confute/internal/history.h>
#include <confute/internal/state_table.h>
#include <confute/print.h>

#include <concepts>
#include <map>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace confute::internal {

template <class Model>
concept HasStep = requires(const Model& model, typename Model::State& state,
                           const typename Model::Input& input,
                           const typename Model::Output& output) {
  { model.Step(state, input) == output } -> std::convertible_to<bool>;
};

template <class Model>
concept HasNext = requires(const Model& model, const typename Model::State& state,
                           const typename Model::Input& input,
                           const typename Model::Output* output) {
  { *model.Next(state, input, output).begin() } -> std::convertible_to<typename Model::State>;
};

// Also matches a Key with the wrong signature, so that it causes an error and is not ignored.
template <class Model>
concept HasKey = requires {
  &Model::Key;
}
|| requires(Model& model, typename Model::Input& input) { model.Key(input); };

template <class Model>
concept HasInitial = requires(Model& model) {
  model.Initial();
};

template <class Model, class Call>
class TypedHistory final : public RecordedSpecification {
 public:
  using State = typename Model::State;

  TypedHistory(const Model& model, std::span<const Call> calls)
      : model_(model), calls_(calls), scratch_(InitialState(model)), states_(scratch_) {}

  std::vector<size_t> NumberKeys() const {
    std::vector<size_t> keys;
    if constexpr (HasKey<Model>) {
      std::map<std::remove_cvref_t<decltype(model_.Key(calls_[0].input))>, size_t> numbers;
      for (const Call& call : calls_) {
        keys.push_back(numbers.try_emplace(model_.Key(call.input), numbers.size()).first->second);
      }
    }
    return keys;
  }

  void Restart(std::span<const size_t> selected) override {
    selected_ = selected;
    states_ = StateTable<State>(states_[0]);
  }
  size_t StateBytes() const override { return states_.bytes(); }

  void Step(StateId from, size_t index, std::vector<StateId>& next) override {
    const Call& call = At(index);
    const auto* output = call.end == kNoResponse ? nullptr : &call.output;
    const auto reach = [&](const State& state) {
      next.push_back(state == states_[from] ? from : states_.Intern(state));
    };
    if constexpr (HasStep<Model>) {
      scratch_ = states_[from];
      const auto& expected = model_.Step(scratch_, call.input);
      if (output == nullptr || expected == *output) reach(scratch_);
    } else {
      for (const State& state : model_.Next(states_[from], call.input, output)) reach(state);
    }
  }

  std::string WhyNot([[maybe_unused]] StateId from, [[maybe_unused]] size_t call) override {
    if constexpr (HasStep<Model>) {
      scratch_ = states_[from];
      return "the model returns " + Text(model_.Step(scratch_, At(call).input));
    } else {
      return "the model has no next state";
    }
  }

  std::string StateText(StateId state) override { return Text(states_[state]); }
  std::string InputText(size_t call) override { return Text(At(call).input); }
  std::string OutputText(size_t call) override { return Text(At(call).output); }
  std::string CallText(size_t call) override {
    if (At(call).end == kNoResponse) return InputText(call) + " with no response";
    return InputText(call) + " -> " + OutputText(call);
  }
  std::string KeyText([[maybe_unused]] size_t index_in_history) override {
    if constexpr (HasKey<Model>) return Text(model_.Key(calls_[index_in_history].input));
    return "";
  }

 private:
  const Call& At(size_t call) const { return calls_[selected_[call]]; }

  static State InitialState([[maybe_unused]] const Model& model) {
    if constexpr (HasInitial<Model>) {
      return model.Initial();
    } else {
      return State();
    }
  }

  template <class T>
  static std::string Text(const T& value) {
    Printer out;
    Print(value, out);
    return out.text();
  }

  const Model& model_;
  std::span<const Call> calls_;
  std::span<const size_t> selected_;
  State scratch_;  // Assigning to it reuses its memory.
  StateTable<State> states_;
};

}  // namespace confute::internal
