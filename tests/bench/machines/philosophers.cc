// Six dining philosophers as a state machine. A deadlock needs all six at the table at once.

#include <confute/machine.h>

#include <array>
#include <mutex>

namespace gen = confute::gen;

constexpr int kSeats = 6;
using Forks = std::array<std::mutex, kSeats>;

struct Eat {
  int seat;

  static Eat Draw(confute::Source& source, const int& /*model*/) {
    return {source.Draw("seat", gen::Integers(0, kSeats - 1))};
  }
  void Run(Forks& forks) const {
    const std::lock_guard left(forks[seat]);
    const std::lock_guard right(forks[(seat + 1) % kSeats]);
  }
};
using Dinners = confute::Machine<int, Eat>;

CONFUTE_PROPERTY(Dinner, (const Dinners::Parallel& program),
                 With<"program">(gen::ParallelPrograms<Dinners>({.max_threads = kSeats}))) {
  Forks forks;
  program.Run(forks);
}
