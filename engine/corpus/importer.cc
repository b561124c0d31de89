#include "engine/corpus/importer.h"

#include <algorithm>
#include <map>

#include "engine/codec/codec.h"
#include "engine/corpus/script_builder.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr Duration kMaxImportTime = std::chrono::seconds(30);
// A script that recurs this often is taken to be part of a cycle.
constexpr int kMaxVisits = 3;
constexpr uint64_t kRandomStarts = 8;
constexpr int kMaxOptionsTried = 500;
constexpr size_t kMaxLossesShown = 5;

// Lists the options that can be searched for at other indices. That needs a result or an identity,
// or else another option with the same draws could be mistaken for the right one.
void ListMovableOptions(Entry& entry, Results results, std::vector<Entry*>& options) {
  const bool has_identity = !entry.identity.empty() || (entry.children.size() == 1 &&
                                                        !entry.children.front().identity.empty());
  if (entry.form == Entry::Form::kOption && (results == Results::kNamed || has_identity))
    options.push_back(&entry);
  for (Entry& child : entry.children) ListMovableOptions(child, results, options);
}

class Importer {
 public:
  Importer(Runner& runner, Entry root, Results results, const RunOptions& run)
      : runner_(runner), root_(std::move(root)), results_(results), run_(run) {}

  Imported Run() {
    Imported best = Converge(GuessScript(root_, codec_), {});
    // The guess may have given an old value to a new draw, and so kept the harness from making the
    // later draws. An empty script avoids that.
    if (!best.fit.losses.empty() && !IsOutOfTime()) {
      Imported other = Converge({}, {});
      if (CountProblems(other) < CountProblems(best)) best = std::move(other);
    }
    FindMovedOptions(best);
    // A filter may reject the simplest value of a new draw, so try random ones.
    for (uint64_t seed = 1; seed <= kRandomStarts && best.reject_reason != nullptr; ++seed) {
      if (IsOutOfTime()) break;
      Imported other =
          Converge({}, {.missing = Fill::kRandom, .seed = seed, .style = {.scale = 4}});
      if (other.reject_reason == nullptr && other.fit.losses.size() <= best.fit.losses.size())
        best = std::move(other);
    }
    std::stable_sort(best.fit.losses.begin(), best.fit.losses.end(),
                     [](const Loss& a, const Loss& b) { return a.line < b.line; });
    best.fit.suspect_options.clear();  // These views would outlive the importer.
    return best;
  }

 private:
  static std::pair<size_t, bool> CountProblems(const Imported& imported) {
    return {imported.fit.losses.size(), imported.reject_reason != nullptr};
  }

  bool IsOutOfTime() const { return Clock::now() > deadline_; }

  // Gives each suspect option the index with the best score. An outer option may score better only
  // once its inner ones are right, so this repeats until the score stops rising.
  void FindMovedOptions(Imported& best) {
    std::vector<Entry*> options;
    ListMovableOptions(root_, results_, options);
    int tries = 0;
    for (size_t score = SIZE_MAX; std::exchange(score, best.fit.score) != best.fit.score;) {
      for (Entry* option : options) {
        for (uint64_t index = 0;
             best.fit.suspect_options.contains(option) && index <= best.fit.suspect_options[option];
             ++index) {
          if (index == option->index) continue;
          if (++tries > kMaxOptionsTried || IsOutOfTime()) return;
          const uint64_t before = std::exchange(option->index, index);
          Imported other = Converge(GuessScript(root_, codec_), {});
          if (other.fit.score > best.fit.score) {
            best = std::move(other);
          } else {
            option->index = before;
          }
        }
      }
    }
  }

  // Alternates between running a script and matching the text against that run.
  Imported Converge(Case script, const ReplayOptions& replay) {
    std::map<uint64_t, int> visits;
    TextToMatch text = {root_, results_, codec_};
    while (true) {
      const Outcome outcome = runner_.RunCase(script, run_, replay);
      TextMatch match = MatchText(text, outcome, replay.missing);
      const uint64_t next = Hash(match.script);
      if (next == Hash(outcome.recorded) || next == Hash(script) || ++visits[next] > kMaxVisits ||
          IsOutOfTime()) {
        return EncodeAndCheck(outcome, std::move(match.fit), text);
      }
      script = std::move(match.script);
    }
  }

  // Computes the losses again from the encoded bytes, since those are what the user gets. A slow
  // failure is not run again.
  Imported EncodeAndCheck(const Outcome& outcome, Fit fit, TextToMatch& text) {
    ThrowIfMisuse(outcome);
    Imported imported = {codec_.Encode(outcome.recorded), std::move(fit)};
    if (imported.input.size() > kMaxInputBytes)
      throw Error(Format("its input would be over the limit of {} MiB", kMaxInputBytes >> 20));
    if (!outcome.failed() || !IsSlowToFail(outcome.failure)) {
      const Outcome decoded = runner_.RunInput(imported.input, run_);
      imported.fit = MatchText(text, decoded).fit;
      if (decoded.verdict == Verdict::kRejected) imported.reject_reason = decoded.reject_reason;
    }
    return imported;
  }

  Runner& runner_;
  const Codec& codec_ = CodecOf(runner_.property());
  Entry root_;
  Results results_;
  const RunOptions& run_;
  Clock::time_point deadline_ = Clock::now() + kMaxImportTime;
};

}  // namespace

Imported ImportText(Runner& runner, Entry root, Results results, const RunOptions& run) {
  return Importer(runner, std::move(root), results, run).Run();
}

TextMatch MatchInlineCase(const Entry& root, const Outcome& outcome, Fill fill) {
  // The codec is used only to guess nodes for the entries that were lost.
  TextToMatch text = {root, Results::kNamed, NativeCodec()};
  return MatchText(text, outcome, fill);
}

ImportedRun RunInlineCase(Runner& runner, const Entry& root, RunOptions limits,
                          std::optional<std::string_view> likely_input) {
  limits.fresh = limits.describe = true;
  if (likely_input) {
    Outcome outcome = runner.RunInput(*likely_input, limits);
    ThrowIfMisuse(outcome);
    Fit fit = MatchInlineCase(root, outcome).fit;
    if (fit.losses.empty()) return {std::string(*likely_input), std::move(outcome), std::move(fit)};
  }
  RunOptions drawing = limits;
  drawing.check_leaks = false;
  drawing.skip_body = !runner.property().draws_in_body;
  const auto import_and_run = [&] {
    Imported imported = ImportText(runner, root, Results::kNamed, drawing);
    ImportedRun result = {std::move(imported.input), {}, std::move(imported.fit)};
    result.outcome = runner.RunInput(result.input, limits);
    ThrowIfMisuse(result.outcome);
    return result;
  };
  ImportedRun result = import_and_run();
  // An assumption in the body may reject the simplest value of a new argument and accept others. So
  // import again, this time running the body.
  const bool has_new_draws = result.fit.insertion || result.fit.has_later_draws;
  if (result.outcome.verdict == Verdict::kRejected && has_new_draws &&
      std::exchange(drawing.skip_body, false)) {
    return import_and_run();
  }
  return result;
}

std::string FormatLosses(std::span<const Loss> losses) {
  std::string text;
  for (const Loss& loss : losses.first(std::min(losses.size(), kMaxLossesShown)))
    text += Format("{}{}: {}", text.empty() ? "" : "; ", loss.path, loss.reason);
  if (losses.size() > kMaxLossesShown)
    text += Format("; and {} more", losses.size() - kMaxLossesShown);
  return text;
}

}  // namespace confute::internal
