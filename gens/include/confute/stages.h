// Generates values in stages. Each stage makes a few valid events, and hands its state to the next.
//
//   auto programs = confute::Pipeline(Stack{})
//                       .Then("operands", Pushing(), Repeat(1, 3, Free<Push>()), {.sample = 10})
//                       .Convert(StartProgram)
//                       .Then("operations", Computing(), Repeat(0, 4, AnyEvent()));
//
// A pipeline is a generator of its last state, and Generate streams a whole suite of them.
#pragma once

#include <confute/events.h>
#include <confute/script.h>

#include <any>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute {

// Which cases Generate keeps of a stage, for each state that reaches it. By default, all of them.
struct StageOptions {
  uint64_t sample = 0;      // Keep this many random ones,
  uint64_t per_region = 0;  // or this many for each region.
  uint64_t max_kept = UINT64_MAX;
  // By default 100 for each one sampled, 1,000 to look for regions, and otherwise 1,000,000.
  uint64_t max_tried = 0;
};

struct SuiteOptions {
  uint64_t seed = 1;
  uint64_t max_cases = UINT64_MAX;
  // Each stage tells this many states apart, in 16 bytes each. Past that, duplicates may get by.
  uint64_t remembered_states = uint64_t{1} << 18;
};

// What became of a stage's cases: tried = invalid + duplicate + surplus + kept.
struct StageCounts {
  std::string name;
  uint64_t inputs = 0;
  uint64_t tried = 0;
  uint64_t invalid = 0;
  uint64_t duplicate = 0;
  uint64_t surplus = 0;  // Their region was full.
  uint64_t kept = 0;
  bool is_finished = true;  // Every case of every input was tried.
};

struct [[nodiscard]] SuiteReport {
  std::vector<StageCounts> stages;
  std::string error;  // Set if a stage kept nothing.

  explicit operator bool() const { return error.empty(); }
};

// A table of the counts, and the error.
std::ostream& operator<<(std::ostream& stream, const SuiteReport& report);

namespace internal {

struct Plan;
using SharedPlan = std::shared_ptr<const Plan>;

SharedPlan StartPlan(const StateKind& kind, std::any initial);
// These report misuse if the parts do not fit.
SharedPlan WithStage(const Plan& plan, std::string_view name, const StageModel& model,
                     const Script& script, const StageOptions& options);
SharedPlan WithConversion(const Plan& plan, Conversion conversion);

std::any DrawPlan(const Plan& plan, Source& source);
SuiteReport GenerateSuite(const Plan& plan, const SuiteOptions& options,
                          const std::function<void(std::any&&)>& sink);

}  // namespace internal

template <class T>
class Pipeline {
  static_assert(std::is_copy_constructible_v<T>, "The state of a stage must be copyable.");

 public:
  explicit Pipeline(T initial)
      : plan_(internal::StartPlan(internal::kStateKind<T>,
                                  std::any(std::in_place_type<T>, std::move(initial)))) {}

  // Adds a stage. Its name appears in reports and counts.
  template <class State, class... Es>
  [[nodiscard]] Pipeline Then(std::string_view name, const Events<State, Es...>& events,
                              const Script& script, const StageOptions& options = {}) const {
    static_assert(std::is_same_v<State, T>,
                  "These events change another type of state; call Convert before Then.");
    return {{}, WithStage(*plan_, name, internal::ModelAccess::Of(events), script, options)};
  }

  // Turns the state into that of the next stage, or into the result.
  template <class Function>
  [[nodiscard]] auto Convert(Function function) const {
    static_assert(std::invocable<Function, T>,
                  "A conversion takes the state by value or by const reference.");
    using To = std::remove_cvref_t<std::invoke_result_t<Function, T>>;
    return Pipeline<To>({},
                        WithConversion(*plan_, internal::MakeConversion<T>(std::move(function))));
  }

  // Draws one case, whatever the stages' options say. An event that is not valid is left out.
  CONFUTE_INTERNAL_UNCOVERED T operator()(Source& source) const {
    std::any result = DrawPlan(*plan_, source);
    return std::move(*std::any_cast<T>(&result));
  }

  // Calls `sink` with each case as soon as it is made. Equal options give equal cases.
  template <class Sink>
  SuiteReport Generate(Sink sink, const SuiteOptions& options = {}) const {
    static_assert(std::invocable<Sink&, T>, "A sink takes a case by value or by const reference.");
    return GenerateSuite(*plan_, options,
                         [&](std::any&& result) { sink(std::move(*std::any_cast<T>(&result))); });
  }

 private:
  template <class Other>
  friend class Pipeline;
  friend class Strategy;

  struct FromPlan {};
  Pipeline(FromPlan /*tag*/, internal::SharedPlan plan) : plan_(std::move(plan)) {}

  internal::SharedPlan plan_;
};

}  // namespace confute
