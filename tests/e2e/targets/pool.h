// A thread pool of one, which hangs any caller in a process that lacks its thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

class Pool {
 public:
  Pool() { std::thread(&Pool::Serve, this).detach(); }

  int Run(std::function<int()> work) {
    std::unique_lock lock(mutex_);
    std::future<int> result = tasks_.emplace_back(std::move(work)).get_future();
    lock.unlock();
    has_work_.notify_one();
    return result.get();
  }

 private:
  [[noreturn]] void Serve() {
    while (true) {
      std::unique_lock lock(mutex_);
      has_work_.wait(lock, [&] { return !tasks_.empty(); });
      std::packaged_task<int()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::deque<std::packaged_task<int()>> tasks_;
};
