// Tells the trace why a thread stops running, and folds what a loop would repeat.
#pragma once

#include <confute/internal/scheduler.h>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace confute::internal {

// "before a write"
std::string_view DescribeAction(Action action);

// One thread's, for one call.
class TraceFolder {
 public:
  // The line gets the place in the user's code that the thread has reached.
  void TraceEvent(size_t thread, const std::string& text);
  // Says how much was left out, and starts afresh.
  void Flush(size_t thread);

 private:
  std::map<std::string, size_t, std::less<>> counts_;
  size_t folded_ = 0;
};

}  // namespace confute::internal
