// Answers the mutator library in AFL++'s process. It asks for chains of mutants, as libFuzzer does.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/afl/channel.h"

namespace confute::internal {

class FuzzSession;

class AflMutator {
 public:
  AflMutator();

  // Whether AFL++ waits for a mutant after this run.
  bool is_asked() const { return channel_ != nullptr && channel_->wants_mutant; }
  void Answer(FuzzSession& session, std::string_view last_input, bool has_new_edge);

 private:
  AflChannel* channel_ = nullptr;
  uint32_t chain_length_ = 0;
  std::vector<uint8_t> unused_map_;
};

}  // namespace confute::internal
