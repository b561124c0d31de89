// Lays a text case over what a run drew, to make a script that comes closer to the text.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/choice/replay_supplier.h"
#include "engine/corpus/labelled_case.h"
#include "engine/corpus/text_case.h"

namespace confute::internal {

// A value of the text that a case does not have.
struct Loss {
  uint32_t line = 0;
  std::string path;
  std::string reason;
};

struct Overlay {
  Case script;
  std::vector<Loss> losses;  // Of the run, not of the script.
};

// The names seen so far at each index, for an entry that picks by name among so many values.
using KnownNames = std::map<std::pair<const Entry*, uint64_t>, std::map<uint64_t, Literal>>;

// Draws that the text lacks are given `fill`.
Overlay OverlayText(const Entry& root, const LabelledCase& drawn, Fill fill, KnownNames& names);

}  // namespace confute::internal
