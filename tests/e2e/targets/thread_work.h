// Runs lambdas as the calls of scheduled threads, under a schedule that the fuzzer draws.
#pragma once

#include <confute/confute.h>
#include <confute/internal/threads.h>

#include <cstdint>
#include <tuple>
#include <vector>

using Schedule = std::vector<confute::Switch>;

inline auto Schedules(uint32_t threads = 2, uint32_t calls = 1) {
  namespace gen = confute::gen;
  const auto switches = [=](confute::Source& s) {
    return confute::Switch{.thread = s.Draw("thread", gen::Integers(0U, threads - 1)),
                           .call = s.Draw("call", gen::Integers(0U, calls - 1)),
                           .point = s.Draw("point", gen::Integers(0U, 24U)),
                           .next = s.Draw("next", gen::Integers(0U, threads - 1))};
  };
  return gen::Vectors(switches, {.max_size = 4});
}

// Each thread makes `calls` calls of its own function.
template <class... Functions>
void RunEach(const Schedule& schedule, size_t calls, Functions... functions) {
  class Work final : public confute::internal::ThreadWork {
   public:
    Work(size_t calls, Functions... functions) : calls_(calls), functions_(functions...) {}

    size_t ThreadCount() const override { return sizeof...(Functions); }
    size_t CallCount(size_t /*thread*/) const override { return calls_; }
    void Begin(size_t /*thread*/, size_t /*call*/) override {}
    void End(size_t /*thread*/, size_t /*call*/) override {}
    void Call(size_t thread, size_t /*call*/) override {
      std::apply([&](auto&... each) { ((thread-- == 0 ? each() : void()), ...); }, functions_);
    }

   private:
    size_t calls_;
    std::tuple<Functions...> functions_;
  } work(calls, functions...);
  confute::internal::RunScheduled(work, schedule);
}

template <class... Functions>
void Run(const Schedule& schedule, Functions... functions) {
  RunEach(schedule, 1, functions...);
}
