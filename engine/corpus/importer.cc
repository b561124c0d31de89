#include "engine/corpus/importer.h"

#include <algorithm>
#include <map>

#include "engine/codec/encoder.h"
#include "engine/corpus/script_builder.h"
#include "engine/run/probe.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/triage/investigator.h"

namespace confute::internal {
namespace {

constexpr Duration kMaxTimeToSettle = std::chrono::seconds(30);
// A script that comes round this often is part of a cycle.
constexpr int kMaxVisits = 3;
constexpr uint64_t kRandomStarts = 8;

class Importer {
 public:
  Importer(ForkedRunner& runner, const Entry& root, const RunOptions& run)
      : runner_(runner), root_(root), run_(run) {}

  Imported Run() {
    Imported best = Settle(GuessScript(root_), {});
    const auto offer = [&](Imported other) {
      if (FlawsOf(other) < FlawsOf(best)) best = std::move(other);
    };
    // An old value in a new draw's place may have turned the harness away from the others.
    if (!best.losses.empty() && !IsOutOfTime()) offer(Settle({}, {}));
    // The simplest value of a new draw may be one that its filter refuses.
    for (uint64_t seed = 1; seed <= kRandomStarts && best.reject_reason != nullptr; ++seed) {
      if (IsOutOfTime()) break;
      Imported other = Settle({}, {.missing = Fill::kRandom, .seed = seed, .style = {.scale = 4}});
      if (other.reject_reason == nullptr && other.losses.size() <= best.losses.size())
        best = std::move(other);
    }
    std::stable_sort(best.losses.begin(), best.losses.end(),
                     [](const Loss& a, const Loss& b) { return a.line < b.line; });
    return best;
  }

 private:
  static std::pair<size_t, bool> FlawsOf(const Imported& imported) {
    return {imported.losses.size(), imported.reject_reason != nullptr};
  }

  bool IsOutOfTime() const { return Clock::now() > deadline_; }

  Imported Settle(Case script, const ReplayOptions& replay) {
    std::map<uint64_t, int> visits;
    KnownNames names;
    while (true) {
      const Outcome outcome = runner_.Replay(script, run_, replay);
      Overlay overlay = OverlayText(root_, LabelledCase(outcome), replay.missing, names);
      const uint64_t next = Hash(overlay.script);
      if (next == Hash(outcome.recorded) || next == Hash(script) || ++visits[next] > kMaxVisits ||
          IsOutOfTime()) {
        return Conclude(outcome, std::move(overlay.losses), names);
      }
      script = std::move(overlay.script);
    }
  }

  // Losses are judged by what the bytes decode to, since that is what the user gets.
  Imported Conclude(const Outcome& outcome, std::vector<Loss> losses, KnownNames& names) {
    ThrowIfMisuse(outcome);
    Imported imported = {EncodeFor(runner_.property(), outcome.recorded), std::move(losses),
                         outcome.reject_reason};
    if (imported.input.size() > kMaxInputBytes)
      throw Error(Format("its input would be over the limit of {} MiB", kMaxInputBytes >> 20));
    if (!outcome.failed() || !IsSlowToFail(outcome.failure)) {
      const Outcome decoded = runner_.Decode(imported.input, run_);
      imported.losses = OverlayText(root_, LabelledCase(decoded), Fill::kSimplest, names).losses;
      imported.reject_reason = decoded.reject_reason;
      if (decoded.verdict == Verdict::kRejected) return imported;
    }
    imported.reject_reason = nullptr;
    return imported;
  }

  ForkedRunner& runner_;
  const Entry& root_;
  const RunOptions& run_;
  Clock::time_point deadline_ = Clock::now() + kMaxTimeToSettle;
};

}  // namespace

Imported ImportText(ForkedRunner& runner, const Entry& root, const RunOptions& run) {
  return Importer(runner, root, run).Run();
}

}  // namespace confute::internal
