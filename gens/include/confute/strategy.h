// Reads pipelines from a YAML file. Call confute_enable_yaml() in CMake, and link confute::yaml.
//
//   confute::Registry registry;
//   registry.AddState("empty", Stack{}).AddEvents("computing", Computing());
//   const auto strategy = confute::Strategy::Load("strategy.yaml", registry);
//   strategy.Get<Stack>("short_programs").Generate(Write);
#pragma once

#include <confute/internal/catalog.h>
#include <confute/stages.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace confute {

// Gives names to what a strategy file can use.
class Registry {
 public:
  // Names a state, for a model's `initial_state`.
  template <class State>
  Registry& AddState(std::string name, State state) {
    catalog_.states.push_back({std::move(name), &internal::kStateKind<State>,
                               std::any(std::in_place_type<State>, std::move(state))});
    return *this;
  }

  // Names a set of events, for a model's `run`.
  template <class State, class... Es>
  Registry& AddEvents(std::string name, const Events<State, Es...>& events) {
    catalog_.runs.push_back(
        {std::move(name),
         internal::ModelAccess::Of(events),
         {internal::SpecOfEvent<Es>(std::make_index_sequence<internal::kFieldCount<Es>>())...}});
    return *this;
  }

  // Names a rule, for a model's `valid`. The test is as for Events::Require.
  template <class AnyEvents, class Test>
  Registry& AddRule(std::string name, Test test) {
    internal::Rule rule = internal::MakeRule<typename AnyEvents::State, typename AnyEvents::Event>(
        name, std::move(test));
    catalog_.rules.push_back(
        {std::move(name), internal::ModelAccess::Of(AnyEvents()).events.data(), std::move(rule)});
    return *this;
  }

  // Names a conversion, for a step's `printer`.
  template <class From, std::invocable<From> Function>
  Registry& AddConversion(std::string name, Function function) {
    catalog_.conversions.push_back(
        {std::move(name), internal::MakeConversion<From>(std::move(function))});
    return *this;
  }

 private:
  friend class Strategy;

  internal::Catalog catalog_;
};

// The pipelines of one file, all checked when it is read.
class [[nodiscard]] Strategy {
 public:
  struct Entry {
    std::string name;
    std::string description;
  };

  static Strategy Load(const std::string& path, const Registry& registry);
  // `origin` stands for the file in errors.
  static Strategy Parse(std::string_view text, const Registry& registry,
                        const std::string& origin = "strategy");

  explicit operator bool() const { return error_.empty(); }
  // "strategy.yaml:12: ...", or empty.
  const std::string& error() const { return error_; }

  const std::vector<Entry>& pipelines() const { return entries_; }

  // Ends the program with a set-up error if the file was refused, has no such pipeline, or its
  // last step makes no T.
  template <class T>
  Pipeline<T> Get(std::string_view name) const {
    return Pipeline<T>({}, Find(name, internal::kStateKind<T>));
  }

 private:
  Strategy() = default;

  internal::SharedPlan Find(std::string_view name, const internal::StateKind& result) const;

  std::string origin_;
  std::string error_;
  std::vector<Entry> entries_;
  std::vector<internal::SharedPlan> plans_;
};

}  // namespace confute
