#include <confute/internal/shared.h>

#include <atomic>
#include <cstddef>

namespace confute::internal {

struct Shared::Count {
  std::atomic<size_t> owners;
  void (*destroy)(void*);
};

Shared::Shared(void* object, void (*destroy)(void*))
    : object_(object), count_(new Count{1, destroy}) {}

Shared::Shared(const Shared& other) : object_(other.object_), count_(other.count_) {
  ++count_->owners;
}

Shared& Shared::operator=(const Shared& other) {  // NOLINT(bugprone-unhandled-self-assignment)
  Shared copy(other);
  std::swap(object_, copy.object_);
  std::swap(count_, copy.count_);
  return *this;
}

Shared::~Shared() {
  if (--count_->owners > 0) return;
  count_->destroy(object_);
  delete count_;
}

}  // namespace confute::internal
