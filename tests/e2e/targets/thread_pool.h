// A pool of two threads, of the usual kind.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

class ThreadPool {
 public:
  ~ThreadPool() {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
    changed_.notify_all();
  }

  std::future<void> Submit(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    changed_.notify_one();
    return tasks_.emplace_back(std::move(work)).get_future();
  }

 private:
  void Serve() {
    while (true) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return is_closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      std::packaged_task<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::packaged_task<void()>> tasks_;
  bool is_closing_ = false;
  std::jthread workers_[2] = {std::jthread([this] { Serve(); }), std::jthread([this] { Serve(); })};
};
