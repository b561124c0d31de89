// A loop whose turns the fuzzer and the shrinker can add, delete and reorder, each with its draws.
//
//   for (confute::Loop loop(s, "steps", {.max_size = 50}); loop.Next();) {
//     queue.Push(s.Draw("item", gen::Any<int>()));
//   }
#pragma once

#include <confute/gen/sizes.h>
#include <confute/source.h>

#include <cstddef>

namespace confute {

// Shrinks towards fewer turns. A `break` ends it when it goes out of scope.
class Loop {
 public:
  Loop(Source& source, internal::Label name, const gen::SizeOptions& options = {});
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  // Ends the previous turn, and returns whether there is another.
  bool Next();

 private:
  internal::Chooser& chooser_;
  internal::SizeRange size_;
  internal::Chooser::Nesting outside_;
  internal::Chooser::Nesting inside_;  // The spans that are open within the current turn.
  size_t count_ = 0;
  bool has_ended_ = false;
};

}  // namespace confute
