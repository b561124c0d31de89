// Under THREADS, these lean on the compiler's hooks and on the insides of the standard library.

#include <confute/confute.h>

#include <atomic>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

template <class First, class Second>
void Together(First first, Second second) {
  std::thread other(first);
  second();
  other.join();
}

void SetWhileWaiting(bool notifies) {
  std::atomic<int> value = 0;
  Together([&] { value.wait(0); },
           [&] {
             value = 1;
             if (notifies) value.notify_one();
           });
}

}  // namespace

CONFUTE_PROPERTY(Correct, ()) {
  SetWhileWaiting(/*notifies=*/true);
  auto text = std::make_shared<std::string>(40, 'x');
  const std::weak_ptr<std::string> observer = text;
  Together([observer] { observer.lock(); }, [&] { text.reset(); });
  std::future<void> failure =
      std::async(std::launch::async, [] { throw std::runtime_error("failed"); });
  try {
    failure.get();
  } catch (const std::exception& error) {
    CONFUTE_CHECK_EQ(error.what()[0], 'f');
  }
}

CONFUTE_PROPERTY(MissingNotify, ()) { SetWhileWaiting(/*notifies=*/false); }

CONFUTE_PROPERTY(SpuriousFailure, ()) {
  std::atomic<int> value = 0;
  int expected = 0;
  Together([] {}, [&] { CONFUTE_CHECK(value.compare_exchange_weak(expected, 1)); });
}

CONFUTE_PROPERTY(Race, ()) {
  std::vector<int> numbers(1);
  Together([&] { numbers.push_back(1); }, [&] { CONFUTE_CHECK(!numbers.empty()); });
}
