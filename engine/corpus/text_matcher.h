// Lays a text case over what a run drew, to make a script that comes closer to the text.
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

// Whether a text names every value that its draws do not spell out, as an inline case does. If
// not, it has some of them as comments.
enum class Results : bool { kInComments, kNamed };

// How well a run agrees with a text.
struct Fit {
  std::vector<Loss> losses;
  size_t score = 0;  // Entries and results, and far more for identities.
  // Options that may have moved to another index, each with the highest that it could have.
  std::map<const Entry*, uint64_t> suspect_options;
  // The name of a draw that the text lacks, and that does not merely come after all of the text's.
  std::optional<std::string> insertion;
  // The path of a value that was taken by its place, with nothing to show that it is the same one.
  std::optional<std::string> unidentified;
  bool has_later_draws = false;
};

struct TextMatch {
  Case script;
  Fit fit;  // Of the run, not of the script.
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
