// Shows long work on standard error: one changing line on a terminal, plain lines in a log.
#pragma once

#include <functional>
#include <string_view>

#include "engine/support/clock.h"

namespace confute::internal {

class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { Clear(); }

  // A log gets every new stage, and other updates only now and then.
  void Show(std::string_view status, bool is_new_stage);
  // Returns Show as a callback, which must not outlive this object.
  auto Callback() { return std::bind_front(&Progress::Show, this); }
  // Writes whole lines, which stay.
  void Print(std::string_view lines);
  void Clear();

 private:
  bool is_terminal_;
  bool has_line_ = false;
  Clock::time_point last_shown_;
};

}  // namespace confute::internal
