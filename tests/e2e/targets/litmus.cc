// The standard litmus tests of memory models. Each prints an outcome when it first sees it.

#include <confute/confute.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <set>
#include <string>
#include <thread>

namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr auto kAcquire = std::memory_order_acquire;
constexpr auto kRelease = std::memory_order_release;
constexpr auto kSequential = std::memory_order_seq_cst;
using Order = std::memory_order;

struct Litmus {
  std::atomic<int> x = 0;
  std::atomic<int> y = 0;
  std::array<int, 4> r = {};

  template <class... Work>
  void Run(Work... work) {
    const std::jthread threads[] = {std::jthread(work)...};
  }

  void Print(size_t results) const {
    std::string outcome;
    for (size_t i = 0; i < results; ++i) outcome += std::to_string(r[i]);
    static std::set<std::string> seen;
    if (seen.insert(outcome).second) std::printf("%s\n", outcome.c_str());
  }
};

void Fence(Order order) { std::atomic_thread_fence(order); }

void StoreBuffering(Order store, Order load, Order fence) {
  Litmus t;
  t.Run([&] { t.x.store(1, store), Fence(fence), t.r[0] = t.y.load(load); },
        [&] { t.y.store(1, store), Fence(fence), t.r[1] = t.x.load(load); });
  t.Print(2);
}

void MessagePassing(Order store, Order load, Order writer_fence, Order reader_fence) {
  Litmus t;
  t.Run([&] { t.x.store(1, kRelaxed), Fence(writer_fence), t.y.store(1, store); },
        [&] { t.r[0] = t.y.load(load), Fence(reader_fence), t.r[1] = t.x.load(kRelaxed); });
  t.Print(2);
}

void IndependentReads(Order store, Order load, Order fence) {
  Litmus t;
  t.Run([&] { t.x.store(1, store); }, [&] { t.y.store(1, store); },
        [&] { t.r[0] = t.x.load(load), Fence(fence), t.r[1] = t.y.load(load); },
        [&] { t.r[2] = t.y.load(load), Fence(fence), t.r[3] = t.x.load(load); });
  t.Print(4);
}

void WriteToReadCausality(Order store, Order load) {
  Litmus t;
  t.Run([&] { t.x.store(1, kRelaxed); }, [&] { t.r[0] = t.x.load(kRelaxed), t.y.store(1, store); },
        [&] { t.r[1] = t.y.load(load), t.r[2] = t.x.load(kRelaxed); });
  t.Print(3);
}

void TwoPlusTwoWrites(Order order, Order fence) {
  Litmus t;
  t.Run([&] { t.x.store(1, order), Fence(fence), t.y.store(2, order); },
        [&] { t.y.store(1, order), Fence(fence), t.x.store(2, order); });
  t.r = {t.x, t.y};
  t.Print(2);
}

// The middle thread turns a 1 into a 2.
template <class Middle>
void ReleaseSequence(Middle middle) {
  Litmus t;
  t.Run([&] { t.x.store(1, kRelaxed), t.y.store(1, kRelease); }, [&] { middle(t.y); },
        [&] { t.r[0] = t.y.load(kAcquire), t.r[1] = t.x.load(kRelaxed); });
  t.Print(2);
}

}  // namespace

CONFUTE_PROPERTY(SbRelaxed, ()) { StoreBuffering(kRelaxed, kRelaxed, kRelaxed); }
CONFUTE_PROPERTY(SbAcquireRelease, ()) {
  StoreBuffering(kRelease, kAcquire, std::memory_order_acq_rel);
}
CONFUTE_PROPERTY(SbSequentialStores, ()) { StoreBuffering(kSequential, kAcquire, kRelaxed); }
CONFUTE_PROPERTY(SbSequential, ()) { StoreBuffering(kSequential, kSequential, kRelaxed); }
CONFUTE_PROPERTY(SbFences, ()) { StoreBuffering(kRelaxed, kRelaxed, kSequential); }
CONFUTE_PROPERTY(SbFenceAndSequential, ()) {
  Litmus t;
  t.Run([&] { t.x.store(1, kRelaxed), Fence(kSequential), t.r[0] = t.y.load(kRelaxed); },
        [&] { t.y.store(1), t.r[1] = t.x.load(); });
  t.Print(2);
}

CONFUTE_PROPERTY(MpRelaxed, ()) { MessagePassing(kRelaxed, kRelaxed, kRelaxed, kRelaxed); }
CONFUTE_PROPERTY(MpOnlyRelease, ()) { MessagePassing(kRelease, kRelaxed, kRelaxed, kRelaxed); }
CONFUTE_PROPERTY(MpOnlyAcquire, ()) { MessagePassing(kRelaxed, kAcquire, kRelaxed, kRelaxed); }
CONFUTE_PROPERTY(MpOneFence, ()) { MessagePassing(kRelaxed, kRelaxed, kSequential, kRelaxed); }
CONFUTE_PROPERTY(MpAcquireRelease, ()) { MessagePassing(kRelease, kAcquire, kRelaxed, kRelaxed); }
CONFUTE_PROPERTY(MpFences, ()) { MessagePassing(kRelaxed, kRelaxed, kRelease, kAcquire); }
CONFUTE_PROPERTY(MpFenceAndAcquire, ()) { MessagePassing(kRelaxed, kAcquire, kRelease, kRelaxed); }

CONFUTE_PROPERTY(IriwAcquireRelease, ()) { IndependentReads(kRelease, kAcquire, kRelaxed); }
CONFUTE_PROPERTY(IriwSequential, ()) { IndependentReads(kSequential, kSequential, kRelaxed); }
CONFUTE_PROPERTY(IriwFences, ()) { IndependentReads(kRelaxed, kRelaxed, kSequential); }

CONFUTE_PROPERTY(WrcRelaxed, ()) { WriteToReadCausality(kRelaxed, kRelaxed); }
CONFUTE_PROPERTY(WrcAcquireRelease, ()) { WriteToReadCausality(kRelease, kAcquire); }

CONFUTE_PROPERTY(TwoWritesRelease, ()) { TwoPlusTwoWrites(kRelease, kRelaxed); }
CONFUTE_PROPERTY(TwoWritesSequential, ()) { TwoPlusTwoWrites(kSequential, kRelaxed); }
CONFUTE_PROPERTY(TwoWritesFences, ()) { TwoPlusTwoWrites(kRelaxed, kSequential); }

CONFUTE_PROPERTY(LoadBuffering, ()) {
  Litmus t;
  t.Run([&] { t.r[0] = t.x.load(kRelaxed), t.y.store(1, kRelaxed); },
        [&] { t.r[1] = t.y.load(kRelaxed), t.x.store(1, kRelaxed); });
  t.Print(2);
}

CONFUTE_PROPERTY(CoherenceOfReads, ()) {
  Litmus t;
  t.Run([&] { t.x.store(1, kRelaxed), t.x.store(2, kRelaxed); },
        [&] { t.r[0] = t.x.load(kRelaxed), t.r[1] = t.x.load(kRelaxed); });
  t.Print(2);
}

CONFUTE_PROPERTY(CoherenceOfWriteAndRead, ()) {
  Litmus t;
  t.Run([&] { t.x.store(1, kRelaxed), t.r[0] = t.x.load(kRelaxed); },
        [&] { t.x.store(2, kRelaxed); });
  t.r[1] = t.x;
  t.Print(2);
}

CONFUTE_PROPERTY(CoherenceOfReadAndWrite, ()) {
  Litmus t;
  t.Run([&] { t.r[0] = t.x.load(kRelaxed), t.x.store(1, kRelaxed); },
        [&] { t.x.store(2, kRelaxed); });
  t.r[1] = t.x;
  t.Print(2);
}

CONFUTE_PROPERTY(UpdatesAreAtomic, ()) {
  Litmus t;
  t.Run([&] { t.r[0] = t.x.fetch_add(1, kRelaxed); }, [&] { t.r[1] = t.x.fetch_add(1, kRelaxed); },
        [&] { t.x.store(5, kRelaxed); });
  t.r[2] = t.x;
  t.Print(3);
}

CONFUTE_PROPERTY(SequenceOfUpdates, ()) {
  ReleaseSequence([](std::atomic<int>& y) {
    int one = 1;
    y.compare_exchange_strong(one, 2, kRelaxed);
  });
}

CONFUTE_PROPERTY(SequenceBrokenByStore, ()) {
  ReleaseSequence([](std::atomic<int>& y) {
    if (y.load(kRelaxed) == 1) y.store(2, kRelaxed);
  });
}
