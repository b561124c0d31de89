// A Runner that runs its property in this process, for tests that need no fork. The property may
// fail only by a check: a crash or a hang takes the test with it.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string_view>
#include <utility>
#include <variant>

#include "engine/choice/replay_supplier.h"
#include "engine/choice/size.h"
#include "engine/codec/decoder.h"
#include "engine/failure/identity.h"
#include "engine/observe/comparisons.h"
#include "engine/observe/coverage.h"
#include "engine/run/execution.h"
#include "engine/run/runner.h"
#include "engine/support/mapping.h"
#include "engine/support/random.h"

namespace confute::internal {

// Unit tests are compiled without coverage, so a property counts its edges here by hand. The engine
// finds the array by its section, as it finds the compiler's counters.
[[gnu::used, gnu::section("__sancov_cntrs")]] inline uint8_t hand_counted_edges[8];

// It ignores the options that need a process of its own, and `describe` and `repeat_group`.
class InProcessRunner final : public Runner, private FailureHandler {
 public:
  using Runner::Runner;

  Outcome Run(const RunnerInput& input, const RunOptions& options) override {
    if (const auto* script = std::get_if<EditedCase>(&input)) {
      ReplaySupplier supplier(script->view, script->replay);
      return RunWith(supplier, options);
    }
    Decoder decoder(std::get<std::string_view>(input));
    return RunWith(decoder, options);
  }

  // Only for a Search. It ignores `max_time`, so that a test does not depend on the clock.
  void Start(const Batch& batch, const RunOptions& options) override {
    const auto& search = std::get<Search>(batch);
    const Tree bound{Case(memory_->bound.view())};
    batch_outcome_ = {};
    for (uint64_t i = 0; i < search.max_tries && !batch_outcome_.failed(); ++i) {
      Random random(Combine(search.seed, search.first_index + i));
      const Proposal proposal = search.propose(bound, search.first_index + i, random);
      batch_outcome_ = RunCase(proposal.script, options, proposal.replay);
    }
    if (!batch_outcome_.failed()) batch_outcome_.verdict = Verdict::kPassed;
  }
  Outcome Finish() override { return std::move(batch_outcome_); }

  RunMemory& memory() const override { return *memory_; }

  Outcome RunWith(Supplier& supplier, const RunOptions& options) {
    options_ = options;
    ++memory_->tries;
    outcome_ = {};
    buffer_->input = {};
    std::fill(EdgeCounters().begin(), EdgeCounters().end(), 0);
    if (options_.log_comparisons) comparison_log.Clear();
    Chooser chooser(*buffer_, supplier,
                    {.max_length = options_.bounded ? memory_->bound_length : UINT64_MAX});

    FailureHandler* const outer = GetFailureHandler();
    SetFailureHandler(this);
    outcome_.verdict = Execute(property(), chooser);
    SetFailureHandler(outer);

    outcome_.recorded = Case(buffer_->view());
    outcome_.input = buffer_->input;
    outcome_.reject_reason = chooser.reject_reason();
    if (std::exchange(comparison_routing.is_logging, false)) memory_->comparisons = comparison_log;
    if (options_.trace_edges || options_.trace_features) {
      std::copy(EdgeCounters().begin(), EdgeCounters().end(), memory_->counters);
      outcome_.counters = {memory_->counters, EdgeCounters().size()};
    }
    return std::move(outcome_);
  }

 private:
  bool WantsBody() override {
    // With draws in the body, the case is not known until it has run.
    const bool is_too_large = options_.bounded && !property().draws_in_body &&
                              std::is_gteq(CompareSize(buffer_->view(), memory_->bound.view()));
    if (options_.skip_body || is_too_large) return false;
    ++memory_->calls;
    comparison_routing.is_logging = options_.log_comparisons;
    return true;
  }
  void OnFailedCheck(RawFailure& failure, bool /*can_unwind*/) override {
    outcome_.failure = Identify(failure);
  }
  void OnFatal(const RawFailure& /*failure*/) override {}
  void OnSanitizerSummary(const char* /*summary*/) override {}

  Mapping<RunMemory> memory_;
  Mapping<CaseBuffer> buffer_;
  RunOptions options_;
  Outcome outcome_;
  Outcome batch_outcome_;
};

}  // namespace confute::internal
