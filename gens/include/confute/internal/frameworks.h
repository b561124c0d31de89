// Makes a failed assertion of GoogleTest, doctest or Boost.Test fail the running case.
//
// A file may include its framework after our headers, or include none. So the framework's types are
// only declared here, and used in templates that are instantiated at the end of the file.
#pragma once

#include <confute/internal/unit_test.h>

#include <csignal>
#include <string>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming)
namespace testing {
class EmptyTestEventListener;
class Message;
class TestInfo;
class TestPartResult;
class UnitTest;
namespace internal {
class AssertHelper;
}  // namespace internal
}  // namespace testing

namespace doctest {
class Context;
struct AssertData;
struct ContextOptions;
struct CurrentTestCaseStats;
struct IReporter;
struct MessageData;
struct QueryData;
struct SubcaseSignature;
struct TestCaseData;
struct TestCaseException;
struct TestRunStats;
template <typename Reporter>
int registerReporter(const char* name, int priority, bool isReporter);
namespace detail {
struct ResultBuilder;
struct TestCase;
struct TestSuite;
int regTest(const TestCase& tc);
}  // namespace detail
}  // namespace doctest

namespace boost::unit_test {
class test_observer;
namespace framework {
void register_observer(test_observer&);
}  // namespace framework
}  // namespace boost::unit_test
// NOLINTEND(readability-identifier-naming)

namespace confute::internal {

template <class T, class Key>
struct DependentType {
  using Type = T;
};

// Names T, but defers its lookup until a template is instantiated with `Key`.
template <class T, class Key>
using Dependent = typename DependentType<T, Key>::Type;

template <class T, class Key>
concept IsDefined = requires {
  sizeof(Dependent<T, Key>);
};

// Installs the listener during static initialization, because frameworks need it before main.
template <class Listener>
inline const bool kIsInstalled = Listener::Install();

// Whether this process runs cases, and so will never return to a framework's test.
inline bool runs_cases = false;

// A framework runs its whole test once for each branch of `macro`, such as SECTION. It cannot see
// the branches in a property's body, which runs in another process, so they are an error.
[[noreturn]] inline void ReportBranchingMacro(const std::string& macro) {
  ReportMisuse(macro +
               " cannot be used in the body of a property or of ForAll, since only one of "
               "its branches would run. Put ForAll inside it or after it, or draw the branch as a "
               "value");
}

// Defined in catch2.h, if Catch2 3 is there.
template <class Key>
class Catch2Run;

template <class Base>
class GoogleTestListener final : public Base {
  template <class T>
  using Deferred = Dependent<T, Base>;

 public:
  static bool Install() {
    Deferred<::testing::UnitTest>::GetInstance()->listeners().Append(new GoogleTestListener);
    return true;
  }

  void OnTestStart(const Deferred<::testing::TestInfo>& test) override {
    if (OnFrameworkTestStart(test.test_suite_name(), test.name())) return;
    Deferred<::testing::internal::AssertHelper>(Deferred<::testing::TestPartResult>::kSkip, "", 0,
                                                "") = Deferred<::testing::Message>();
  }

  void OnTestPartResult(const Deferred<::testing::TestPartResult>& result) override {
    if (result.skipped()) OnFrameworkSkip();
    if (result.failed())
      OnFrameworkFailure(result.summary(), result.file_name(), result.line_number());
  }
};

template <class Base>
class DoctestListener final : public Base {
  template <class T>
  using Deferred = Dependent<T, Base>;

 public:
  explicit DoctestListener(const doctest::ContextOptions& /*options*/) {}

  static bool Install() {
    return doctest::registerReporter<DoctestListener>("confute", 0, /*isReporter=*/false) == 0;
  }

  // doctest calls its listeners only during a run of tests, so a fuzzer must start one.
  static void SetUp() {
    if (IsFuzzer()) return PrepareForCases();
    // A second run drops doctest's pointer to this stack, which would then count as a leak.
    sigaltstack(nullptr, &signal_stack);
  }

  // Once a test has left a subcase, doctest may skip others without telling its listeners. A new
  // run resets that.
  static void PrepareForCases() {
    if (std::exchange(is_prepared, true)) return;
    if (IsFuzzer() || has_left_subcase) StartOwnRun();
    runs_cases = true;
  }

  void test_case_start(const doctest::TestCaseData& /*test*/) override { has_left_subcase = false; }
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {
#if defined(__cpp_exceptions)
    if (is_prepared) throw Started{};
#endif
  }

  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {
    if (runs_cases) ReportBranchingMacro("SUBCASE");
  }
  void subcase_end() override { has_left_subcase = true; }

  void log_assert(const Deferred<doctest::AssertData>& data) override {
    if (!data.m_failed || IsWarning(data.m_at)) return;
    std::string text = data.m_expr;
    if (data.m_threw) text.append("\nthrew ").append(data.m_exception.c_str());
    if (data.m_decomp.size() > 0) text.append("\nwith ").append(data.m_decomp.c_str());
    OnFrameworkFailure(text.c_str(), data.m_file, data.m_line);
  }

  void log_message(const Deferred<doctest::MessageData>& data) override {
    if (!IsWarning(data.m_severity))
      OnFrameworkFailure(data.m_string.c_str(), data.m_file, data.m_line);
  }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
  void test_run_start() override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}

 private:
  struct Started {};

  // Starts a run of one empty test, and throws out of it just before that test ends.
  static void StartOwnRun() {
#if defined(__cpp_exceptions)
    const CoveragePause pause;
    static constexpr const char* kName = "confute::internal";
    Deferred<doctest::detail::TestSuite> suite{};
    Deferred<doctest::detail::TestCase> test([] {}, __FILE__, __LINE__, suite * "");
    doctest::detail::regTest(test * kName);
    static auto* const context = new Deferred<doctest::Context>;
    context->setOption("reporters", "none");
    context->setOption("test-case", kName);
    try {
      context->run();
    } catch (const Started&) {  // NOLINT(bugprone-empty-catch)
    }
#endif
  }

  template <class Severity>
  static bool IsWarning(Severity severity) {
    return (severity & Severity::is_warn) != 0;
  }

  static inline bool is_prepared = false;
  static inline bool has_left_subcase = false;
  static inline stack_t signal_stack = {};
};

template <class Base>
class BoostListener final : public Base {
  template <class Result>
  static Result ResultOf(void (Base::*)(Result));
  using Result = decltype(ResultOf(&Base::assertion_result));

 public:
  static void Install() {
    static BoostListener listener;
    boost::unit_test::framework::register_observer(listener);
  }

  // An observer is not told the expression, but the stack gives its line.
  void assertion_result(Result result) override {
    if (result == Result::AR_FAILED) OnFrameworkFailure("of Boost.Test", nullptr, 0);
  }
};

// `Key` is any type that is local to the calling file, so that each file checks its own includes.
template <class Key>
void InstallFrameworkListeners() {
  if constexpr (IsDefined<::testing::EmptyTestEventListener, Key>)
    static_cast<void>(
        kIsInstalled<GoogleTestListener<Dependent<::testing::EmptyTestEventListener, Key>>>);
  if constexpr (IsDefined<boost::unit_test::test_observer, Key>) {
    if (!IsFuzzer()) BoostListener<Dependent<boost::unit_test::test_observer, Key>>::Install();
  }
  // DOCTEST_CONFIG_DISABLE leaves this type out.
  if constexpr (IsDefined<doctest::detail::ResultBuilder, Key>) {
    using Listener = DoctestListener<Dependent<doctest::IReporter, Key>>;
    if (kIsInstalled<Listener>) Listener::SetUp();
  }
  if constexpr (IsDefined<Catch2Run<Key>, Key>) Catch2Run<Key>::SetUp();
}

// Calls RunBody, after preparing the frameworks that the file of `Key` includes.
template <class Key, class Body>
[[gnu::always_inline]] inline void RunBodyWithFrameworks(const Body& body) {
  if constexpr (IsDefined<doctest::detail::ResultBuilder, Key>)
    DoctestListener<Dependent<doctest::IReporter, Key>>::PrepareForCases();
  if constexpr (IsDefined<Catch2Run<Key>, Key>) {
    Catch2Run<Key>::Run(body);
  } else {
    RunBody(body);
  }
}

}  // namespace confute::internal
