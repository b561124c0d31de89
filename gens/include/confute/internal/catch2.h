// Makes a failed Catch2 assertion fail the running case. frameworks.h explains the technique.
#pragma once

#include <confute/internal/frameworks.h>

#include <chrono>
#include <sstream>
#include <string>

// Version 3's usual headers leave out its listeners.
#if !defined(CATCH_VERSION_MAJOR) || CATCH_VERSION_MAJOR > 2
#if !defined(CATCH_AMALGAMATED_HPP_INCLUDED) && __has_include(<catch2/catch_version_macros.hpp>)
#include <catch2/catch_version_macros.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#if CATCH_VERSION_MAJOR > 3 || CATCH_VERSION_MINOR >= 4
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#include <catch2/interfaces/catch_interfaces_generatortracker.hpp>
#include <catch2/internal/catch_context.hpp>
#include <catch2/internal/catch_test_case_tracker.hpp>
#include <catch2/internal/catch_test_failure_exception.hpp>
// These define macros such as INFO, so include them only if the file already has those macros.
#if defined(CATCH_TEST_MACROS_HPP_INCLUDED)
#include <catch2/catch_config.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <catch2/internal/catch_run_context.hpp>
#endif
#endif
#endif
#endif

#if defined(CATCH_VERSION_MAJOR) && CATCH_VERSION_MAJOR > 2

namespace Catch {  // NOLINT(readability-identifier-naming)
class AssertionHandler;
}  // namespace Catch

namespace confute::internal {

// Older versions differ in the classes that are needed to start a run and to see its sections.
#if (CATCH_VERSION_MAJOR > 3 || CATCH_VERSION_MINOR >= 4) && defined(__cpp_exceptions)
#define CONFUTE_INTERNAL_DRIVES_CATCH2
#endif

template <class Base>
class Catch2Listener : public Base {
 public:
  using Base::Base;

  static bool Install() {
    Catch::ListenerRegistrar<Catch2Listener>("confute");
    return true;
  }

  void assertionEnded(const Dependent<Catch::AssertionStats, Base>& stats) override {
    const auto& result = stats.assertionResult;
    if (result.isOk()) return;
    std::string text = result.hasExpression() ? result.getExpressionInMacro() : "";
    if (result.hasExpandedExpression()) text += "\nwith " + result.getExpandedExpression();
    if (result.hasMessage()) text += "\n" + std::string(result.getMessage());
    const auto place = result.getSourceInfo();
    OnFrameworkFailure(text.c_str(), place.file, static_cast<int>(place.line));
  }

  void sectionStarting(const Catch::SectionInfo& /*section*/) override {
    if (runs_cases) ReportBranchingMacro("SECTION");
  }
};

#if defined(CONFUTE_INTERNAL_DRIVES_CATCH2) && defined(CATCH_RUN_CONTEXT_HPP_INCLUDED)

// Catch2's assertions work only inside a test, and a fuzzer runs none. So this starts an empty
// test, and throws out of it before Catch2 can end it.
template <class Listener>
void StartCatch2Run() {
  struct Started {};
  struct Starter final : Listener {
    using Listener::Listener;
    void testCasePartialStarting(const Catch::TestCaseInfo& /*test*/, uint64_t /*part*/) override {
      throw Started{};
    }
  };
  struct EmptyTest final : Catch::ITestInvoker {
    void invoke() const override {}
  };
  auto& context = Catch::getCurrentMutableContext();
  if (context.getResultCapture() != nullptr) return;
  static const auto* const config = new Catch::Config(Catch::ConfigData());
  static const auto* const test = new Catch::TestCaseHandle(
      new Catch::TestCaseInfo("", {"confute"}, {__FILE__, __LINE__}), new EmptyTest);
  context.setConfig(config);
  static auto* const run =
      new Catch::RunContext(config, Catch::Detail::make_unique<Starter>(config));
  try {
    run->runTest(*test);
  } catch (const Started&) {  // NOLINT(bugprone-empty-catch)
  }
}

#endif

// Listeners are not told of a GENERATE, nor of a SECTION that is skipped because an earlier one has
// run. So the first call opens a tracker, and later calls see whether it has gained a child.
template <class GeneratorBase>
bool HasSeenCatch2Branches() {
#if defined(CONFUTE_INTERNAL_DRIVES_CATCH2) && defined(__cpp_rtti)
  // A path filter of -p or -g counts generators, and would take this one for the user's.
  const Dependent<Catch::IConfig, GeneratorBase>& config = *Catch::getCurrentContext().getConfig();
  if constexpr (requires { config.useNewFilterBehaviour(); }) {
    if (config.useNewFilterBehaviour()) return false;
  }
  struct OneValue final : GeneratorBase {
    bool next() override { return false; }
    std::string stringifyImpl() const override { return ""; }
  };
  static const auto* const tracker = dynamic_cast<Catch::TestCaseTracking::ITracker*>(
      Catch::getResultCapture().createGeneratorTracker("confute", {__FILE__, __LINE__},
                                                       Catch::Detail::make_unique<OneValue>()));
  return tracker != nullptr && tracker->hasChildren();
#else
  return false;
#endif
}

template <class Key>
requires IsDefined<Catch::AssertionHandler, Key>
class Catch2Run<Key> {
  using Listener = Catch2Listener<Dependent<Catch::EventListenerBase, Key>>;

 public:
  static void SetUp() {
    static_cast<void>(kIsInstalled<Listener>);
#if defined(CONFUTE_INTERNAL_DRIVES_CATCH2) && defined(CATCH_RUN_CONTEXT_HPP_INCLUDED)
    if (IsFuzzer()) StartCatch2Run<Listener>();
#endif
  }

  template <class Body>
  static void Run(const Body& body) {
    runs_cases = true;
#if defined(CONFUTE_INTERNAL_DRIVES_CATCH2)
    // The file may include Catch2 though another framework runs the tests.
    if (Catch::getCurrentContext().getResultCapture() == nullptr) return RunBody(body);
    using GeneratorBase = Catch::Generators::GeneratorUntypedBase;
    HasSeenCatch2Branches<GeneratorBase>();
    RunBody([&] {
      try {
        body();
      } catch (const Catch::TestSkipException&) {
        OnFrameworkSkip();
      }
      if (HasSeenCatch2Branches<GeneratorBase>()) ReportBranchingMacro("SECTION or GENERATE");
    });
#else
    RunBody(body);
#endif
  }
};

// Version 3 needs nothing here, because Catch2Run installs its listener.
template <class Key, class Test>
TestOutcome RunWithCatch2Listener(const Test& test) {
  return test();
}

}  // namespace confute::internal

#else

// NOLINTBEGIN(readability-identifier-naming)
namespace Catch {
class AssertionResult;
class StringRef;
struct AssertionInfo;
struct AssertionReaction;
struct BenchmarkInfo;
struct Counts;
struct IGeneratorTracker;
struct IMutableContext;
struct IResultCapture;
struct ITransientExpression;
struct MessageBuilder;
struct MessageInfo;
struct ResultWas;
struct SectionEndInfo;
struct SectionInfo;
struct SourceLineInfo;
template <class Duration>
struct BenchmarkStats;
IMutableContext& getCurrentMutableContext();
}  // namespace Catch
// NOLINTEND(readability-identifier-naming)

namespace confute::internal {

// Version 2 defines its listeners only in the file that holds its main. So this replaces the object
// that receives the results of all assertions.
template <class Base>
class Catch2Results final : public Base {
  template <class T>
  using Deferred = Dependent<T, Base>;
  using Info = Deferred<Catch::AssertionInfo>;
  using Text = Deferred<Catch::StringRef>;
  using Kind = typename Deferred<Catch::ResultWas>::OfType;
  using Disposition = decltype(Info::resultDisposition);
  using Reaction = Catch::AssertionReaction;

 public:
  Catch2Results() : replaced_(Context().getResultCapture()) { Context().setResultCapture(this); }
  Catch2Results(const Catch2Results&) = delete;
  Catch2Results& operator=(const Catch2Results&) = delete;
  ~Catch2Results() override { Context().setResultCapture(replaced_); }

  void handleExpr(const Info& info, const Deferred<Catch::ITransientExpression>& expression,
                  Reaction& /*reaction*/) override {
    has_passed_ =
        expression.getResult() != ((info.resultDisposition & Disposition::FalseTest) != 0);
    if (has_passed_) return;
    std::ostringstream values;
    expression.streamReconstructedExpression(values);
    Fail(info, "with " + values.str());
  }
  void handleMessage(const Info& info, Kind kind, const Text& message,
                     Reaction& /*reaction*/) override {
    if (!isOk(kind)) Fail(info, std::string(message));
  }
  void handleNonExpr(const Info& info, Kind kind, Reaction& /*reaction*/) override {
    if (!isOk(kind)) Fail(info, "");
  }
  void handleUnexpectedExceptionNotThrown(const Info& info, Reaction& /*reaction*/) override {
    Fail(info, "threw nothing");
  }
  void handleUnexpectedInflightException(const Info& info, const std::string& message,
                                         Reaction& /*reaction*/) override {
    Fail(info, "threw " + message);
  }
  bool lastAssertionPassed() override { return has_passed_; }
  void assertionPassed() override { has_passed_ = true; }

  // Every section runs, in every case.
  bool sectionStarted(const Catch::SectionInfo& /*section*/, Catch::Counts& /*counts*/) override {
    return true;
  }
  Catch::IGeneratorTracker& acquireGeneratorTracker(
      Text /*name*/, const Catch::SourceLineInfo& /*place*/) override {
    ReportBranchingMacro("GENERATE");
  }
  std::string getCurrentTestName() const override { return replaced_->getCurrentTestName(); }
  const Catch::AssertionResult* getLastResult() const override { return nullptr; }
  void sectionEnded(const Catch::SectionEndInfo& /*end*/) override {}
  void sectionEndedEarly(const Catch::SectionEndInfo& /*end*/) override {}
  void pushScopedMessage(const Catch::MessageInfo& /*message*/) override {}
  void popScopedMessage(const Catch::MessageInfo& /*message*/) override {}
  void emplaceUnscopedMessage(const Catch::MessageBuilder& /*message*/) override {}
  void handleFatalErrorCondition(Text /*message*/) override {}
  void handleIncomplete(const Info& /*info*/) override {}
  void exceptionEarlyReported() override {}
#if defined(CATCH_CONFIG_ENABLE_BENCHMARKING)
  using Stats = Catch::BenchmarkStats<std::chrono::duration<double, std::nano>>;
  void benchmarkPreparing(const std::string& /*name*/) override {}
  void benchmarkStarting(const Catch::BenchmarkInfo& /*info*/) override {}
  void benchmarkEnded(const Stats& /*stats*/) override {}
  void benchmarkFailed(const std::string& /*error*/) override {}
#endif

 private:
  static Deferred<Catch::IMutableContext>& Context() { return Catch::getCurrentMutableContext(); }

  static void Fail(const Info& info, const std::string& details) {
    if ((info.resultDisposition & Disposition::SuppressFail) != 0) return;
    const std::string text =
        std::string(info.macroName) + "(" + std::string(info.capturedExpression) + ")\n" + details;
    OnFrameworkFailure(text.c_str(), info.lineInfo.file, static_cast<int>(info.lineInfo.line));
  }

  Base* replaced_;
  bool has_passed_ = true;
};

template <class Key, class Test>
TestOutcome RunWithCatch2Listener(const Test& test) {
  if constexpr (IsDefined<Catch::IResultCapture, Key>) {
    Catch2Results<Dependent<Catch::IResultCapture, Key>> results;
    return test();
  } else {
    return test();
  }
}

}  // namespace confute::internal

#endif
