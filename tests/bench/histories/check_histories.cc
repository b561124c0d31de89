// Checks the histories in $CONFUTE_HISTORIES whose names start with the argument. Prints for each
// its name, calls, steps, seconds and whether the verdict is the known one, and last the peak
// memory in KiB.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>

#include "tests/unit/engine/history/known_histories.h"

namespace {

// getrusage would count the memory of the program that started this one.
std::string PeakKibibytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  status >> word;
  return word;
}

}  // namespace

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  const std::string_view prefix = argc > 1 ? argv[1] : "";
  const char* const variable = std::getenv("CONFUTE_HISTORIES");
  const std::filesystem::path folder = variable == nullptr ? "" : variable;
  for (const auto& known : confute::known::ListKnownHistories(folder)) {
    if (!known.name.starts_with(prefix)) continue;
    const Clock::time_point start = Clock::now();
    const auto checked = confute::known::CheckKnownHistory(folder, known);
    const std::chrono::duration<double> time = Clock::now() - start;
    const bool is_right =
        checked.result.verdict == known.verdict && (!checked.result || checked.is_order_sound);
    std::cout << known.name << '\t' << checked.calls << '\t' << checked.result.steps << '\t'
              << time.count() << '\t' << is_right << '\n';
  }
  std::cout << PeakKibibytes() << '\n';
}
