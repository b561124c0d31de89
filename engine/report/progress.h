// Shows long work on standard error: changing lines on a terminal, plain lines in a log.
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

  bool is_terminal() const { return is_terminal_; }

  // A log gets every new stage, and other updates only now and then. A terminal may be given
  // several lines, which are cut to its width.
  void Show(std::string_view status, bool is_new_stage);
  // Returns Show as a callback, which must not outlive this object.
  auto Callback() { return std::bind_front(&Progress::Show, this); }
  // Writes whole lines, which stay.
  void Print(std::string_view lines);
  void Clear();

 private:
  bool is_terminal_;
  int lines_shown_ = 0;
  Clock::time_point last_shown_;
};

}  // namespace confute::internal
