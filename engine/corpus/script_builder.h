// Builds a script, which is a case to replay, from recorded nodes and the entries of a text case.
#pragma once

#include <cstddef>
#include <string_view>

#include "engine/choice/replay_supplier.h"
#include "engine/codec/codec.h"
#include "engine/corpus/text_case.h"

namespace confute::internal {

class ScriptBuilder {
 public:
  explicit ScriptBuilder(const Codec& codec) : codec_(codec) {}

  void Add(Node node);
  void AddString(Node node, std::string_view text);
  void AddBlank(Node node, Fill fill);
  // Returns what to pass to Close, after the span's children.
  size_t Open(const Node& span);
  void Close(size_t span);

  // Guesses the nodes for a part of the text that no run has reached yet.
  void AddGuess(const Entry& entry);

  Case Build() && { return std::move(script_); }

 private:
  void AddGuessedLiteral(const Entry& entry, const std::string& text);

  const Codec& codec_;
  Case script_;
};

// A script with the text's values in order, which is right if the harness has not changed.
Case GuessScript(const Entry& root, const Codec& codec);

}  // namespace confute::internal
