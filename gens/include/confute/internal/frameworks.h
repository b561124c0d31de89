// Makes a failed assertion of GoogleTest, doctest or Boost.Test fail the running case.
//
// A file may include its framework after our headers, or include none. So the framework's types are
// only declared here, and used in templates that are instantiated at the end of the file.
#pragma once

#include <confute/internal/unit_test.h>

#include <string>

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
}  // namespace detail
}  // namespace doctest

namespace boost::unit_test {
class test_observer;
namespace framework {
void register_observer(test_observer& observer);
}  // namespace framework
}  // namespace boost::unit_test
// NOLINTEND(readability-identifier-naming)

namespace confute::internal {

template <class T, class Key>
struct DependentType {
  using Type = T;
};

// T, looked at only once `Key` is known.
template <class T, class Key>
using Dependent = typename DependentType<T, Key>::Type;

template <class T, class Key>
concept IsDefined = requires {
  sizeof(Dependent<T, Key>);
};

// Frameworks collect their listeners before main.
template <class Listener>
inline const bool kIsInstalled = Listener::Install();

template <class Base>
class GoogleTestListener final : public Base {
  template <class T>
  using Their = Dependent<T, Base>;

 public:
  static bool Install() {
    Their<::testing::UnitTest>::GetInstance()->listeners().Append(new GoogleTestListener);
    return true;
  }

  void OnTestStart(const Their<::testing::TestInfo>& test) override {
    if (OnFrameworkTestStart(test.test_suite_name(), test.name())) return;
    Their<::testing::internal::AssertHelper>(Their<::testing::TestPartResult>::kSkip, "", 0, "") =
        Their<::testing::Message>();
  }

  void OnTestPartResult(const Their<::testing::TestPartResult>& result) override {
    if (result.skipped()) OnFrameworkSkip();
    if (result.failed())
      OnFrameworkFailure(result.summary(), result.file_name(), result.line_number());
  }
};

template <class Base>
class DoctestListener final : public Base {
  template <class T>
  using Their = Dependent<T, Base>;

 public:
  explicit DoctestListener(const doctest::ContextOptions& /*options*/) {}

  static bool Install() {
    return doctest::registerReporter<DoctestListener>("confute", 0, /*isReporter=*/false) == 0;
  }

  // A fuzzer runs no tests of doctest's, and doctest calls its listeners only during a run. So one
  // is started, and left before its first test.
  static void StartRunUnlessRunning() {
#if defined(__cpp_exceptions)
    if (is_running_ || !IsFuzzer()) return;
    static auto* const context = new Their<doctest::Context>;
    context->setOption("reporters", "none");
    try {
      context->run();
    } catch (const Started&) {  // NOLINT(bugprone-empty-catch)
    }
#endif
  }

  void test_run_start() override {
    is_running_ = true;
#if defined(__cpp_exceptions)
    if (IsFuzzer()) throw Started{};
#endif
  }

  void log_assert(const Their<doctest::AssertData>& data) override {
    if (!data.m_failed || IsWarning(data.m_at)) return;
    std::string text = data.m_expr;
    if (data.m_threw) text.append("\nthrew ").append(data.m_exception.c_str());
    if (data.m_decomp.size() > 0) text.append("\nwith ").append(data.m_decomp.c_str());
    OnFrameworkFailure(text.c_str(), data.m_file, data.m_line);
  }

  void log_message(const Their<doctest::MessageData>& data) override {
    if (!IsWarning(data.m_severity))
      OnFrameworkFailure(data.m_string.c_str(), data.m_file, data.m_line);
  }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
  void test_case_start(const doctest::TestCaseData& /*test*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}

 private:
  struct Started {};

  template <class Severity>
  static bool IsWarning(Severity severity) {
    return (severity & Severity::is_warn) != 0;
  }

  static inline bool is_running_ = false;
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

// `Key` is any type of the calling file's own.
template <class Key>
void HearFrameworks() {
  if constexpr (IsDefined<::testing::EmptyTestEventListener, Key>)
    static_cast<void>(
        kIsInstalled<GoogleTestListener<Dependent<::testing::EmptyTestEventListener, Key>>>);
  if constexpr (IsDefined<boost::unit_test::test_observer, Key>) {
    if (!IsFuzzer()) BoostListener<Dependent<boost::unit_test::test_observer, Key>>::Install();
  }
  // DOCTEST_CONFIG_DISABLE leaves this type out.
  if constexpr (IsDefined<doctest::detail::ResultBuilder, Key>) {
    using Listener = DoctestListener<Dependent<doctest::IReporter, Key>>;
    if (kIsInstalled<Listener>) Listener::StartRunUnlessRunning();
  }
}

}  // namespace confute::internal
