// Matches a text against a pattern, to find the choices that would generate it.

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "engine/support/utf8.h"
#include "gens/text/pattern.h"

namespace confute::internal {
namespace {

class PatternMatcher {
 public:
  explicit PatternMatcher(std::string_view text) : text_(text) {}

  PatternMatch Run(const Pattern& pattern) {
    Push(PlaceOf(pattern, 0, kEnd), 0);
    while (!attempts_.empty()) {
      const Attempt attempt = attempts_.back();
      attempts_.pop_back();
      if (!tried_.insert(uint64_t{attempt.place} * (text_.size() + 1) + attempt.at).second)
        continue;
      if (tried_.size() > kMaxPatternMatchSteps) return Finish(PatternMatch::Result::kGaveUp);
      match_.decisions.resize(attempt.decided);
      if (attempt.decision) match_.decisions.push_back(*attempt.decision);
      match_.furthest = std::max(match_.furthest, attempt.at);
      if (attempt.place != kEnd) {
        Step(places_[attempt.place], attempt.at);
      } else if (attempt.at == text_.size()) {
        return Finish(PatternMatch::Result::kMatched);
      }
    }
    return Finish(PatternMatch::Result::kMismatched);
  }

 private:
  using PlaceId = uint32_t;
  static constexpr PlaceId kEnd = 0;

  // A position in the pattern: what is left of one part, and the place that follows that part.
  struct Place {
    const Pattern* pattern;
    size_t progress;  // The parts of a sequence, or the turns of a repeat, that are done.
    PlaceId then;
  };

  struct Attempt {
    PlaceId place;
    size_t at;
    size_t decided;  // How many decisions led here, before its own.
    std::optional<uint32_t> decision;
  };

  PatternMatch Finish(PatternMatch::Result result) {
    match_.result = result;
    return std::move(match_);
  }

  PlaceId PlaceOf(const Pattern& pattern, size_t progress, PlaceId then) {
    const auto [entry, is_new] =
        place_ids_.try_emplace({&pattern, progress, then}, static_cast<PlaceId>(places_.size()));
    if (is_new) places_.push_back({&pattern, progress, then});
    return entry->second;
  }

  // What is pushed last is tried first.
  void Push(PlaceId place, size_t at, std::optional<uint32_t> decision = std::nullopt) {
    attempts_.push_back({place, at, match_.decisions.size(), decision});
  }

  bool HasAt(size_t at, std::string_view literal) const {
    return text_.substr(at).starts_with(literal);
  }

  void Step(Place place, size_t at) {
    const auto& [pattern, progress, then] = place;
    switch (pattern->form) {
      case Pattern::Form::kLiteral:
        if (HasAt(at, pattern->text)) Push(then, at + pattern->text.size());
        return;
      case Pattern::Form::kCharacter:
        if (const auto code = FirstCodePoint(text_.substr(at));
            code && pattern->characters.Has(*code)) {
          Push(then, at + Utf8Size(*code));
        }
        return;
      case Pattern::Form::kSequence:
        if (progress == pattern->parts.size()) return Push(then, at);
        return Push(PlaceOf(pattern->parts[progress], 0, PlaceOf(*pattern, progress + 1, then)),
                    at);
      case Pattern::Form::kChoice:
        return StepChoice(*pattern, then, at);
      case Pattern::Form::kRepeat:
        return StepRepeat(*pattern, progress, then, at);
    }
  }

  void StepChoice(const Pattern& choice, PlaceId then, size_t at) {
    for (auto index = static_cast<uint32_t>(choice.parts.size()); index-- > 0;) {
      const Pattern& part = choice.parts[index];
      // Skip words that do not match now, so that a long list does not use up the step limit.
      if (part.form == Pattern::Form::kLiteral && !HasAt(at, part.text)) continue;
      Push(PlaceOf(part, 0, then), at, index);
    }
  }

  void StepRepeat(const Pattern& repeat, size_t turns, PlaceId then, size_t at) {
    const SizeRange count = repeat.count;
    const std::string_view separator = turns == 0 ? std::string_view() : repeat.text;
    if (turns < count.max && HasAt(at, separator)) {
      // Where the text is too short to reach the maximum, later turns need not be told apart.
      const bool is_unbounded = count.max - count.min > text_.size() + 1;
      const size_t next = is_unbounded && turns > count.min ? turns : turns + 1;
      Push(PlaceOf(repeat.parts.front(), 0, PlaceOf(repeat, next, then)), at + separator.size(), 1);
    }
    // Try stopping first, so that TextWithWords does not take a word for surrounding text.
    if (turns >= count.min) Push(then, at, 0);
  }

  std::string_view text_;
  std::vector<Place> places_ = std::vector<Place>(1);  // The first stands for kEnd.
  std::map<std::tuple<const Pattern*, size_t, PlaceId>, PlaceId> place_ids_;
  std::unordered_set<uint64_t> tried_;
  std::vector<Attempt> attempts_;
  PatternMatch match_;
};

}  // namespace

PatternMatch MatchPattern(const Pattern& pattern, std::string_view text) {
  return PatternMatcher(text).Run(pattern);
}

}  // namespace confute::internal
