// Matches a text case against the draws of a run. The result says which values the run lacks, and
// has a script that comes closer to the text.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/choice/replay_supplier.h"
#include "engine/codec/codec.h"
#include "engine/corpus/text_case.h"
#include "engine/run/outcome.h"

namespace confute::internal {

// A value of the text that a case does not have.
struct Loss {
  uint32_t line = 0;
  std::string path;
  std::string reason;
};

// Where a text has the results that its draws do not spell out. An inline case names them all, and
// an exported file has the short ones as comments.
enum class Results : bool { kInComments, kNamed };

// How well a run agrees with a text.
struct Fit {
  std::vector<Loss> losses;
  size_t score = 0;  // Counts the entries and results that match. An identity counts far more.
  // Options that may have moved to another index, each with its highest possible index.
  std::map<const Entry*, uint64_t> suspect_options;
  // The name of a draw that the text lacks, unless that draw comes after all of the text's.
  std::optional<std::string> insertion;
  // The path of a value that was matched by position only, and so may be a different one.
  std::optional<std::string> unidentified;
  // Whether the run made any draw that the text lacks.
  bool has_later_draws = false;
};

struct TextMatch {
  Case script;
  Fit fit;  // It describes the run, not the new script.
};

// A text case that is matched against one run after another.
struct TextToMatch {
  const Entry& root;
  Results results;
  const Codec& codec;
  // For an entry that picks a value by name: the names that runs have shown so far, by index. The
  // key also holds the highest index, since an entry may meet several lists of values.
  std::map<std::pair<const Entry*, uint64_t>, std::map<uint64_t, Literal>> known_names = {};
};

// The run must have described its values. Draws that the text lacks are given `fill`.
TextMatch MatchText(TextToMatch& text, const Outcome& outcome, Fill fill = Fill::kSimplest);

}  // namespace confute::internal
