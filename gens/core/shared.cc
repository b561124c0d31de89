#include <confute/internal/shared.h>

#include <atomic>
#include <cstddef>

namespace confute::internal {

struct SharedObject::Count {
  std::atomic<size_t> owners;
  void (*destroy)(void*);
};

SharedObject::SharedObject(void* object, void (*destroy)(void*))
    : object_(object), count_(new Count{1, destroy}) {}

SharedObject::SharedObject(const SharedObject& other)
    : object_(other.object_), count_(other.count_) {
  ++count_->owners;
}

SharedObject& SharedObject::operator=(
    const SharedObject& other) {  // NOLINT(bugprone-unhandled-self-assignment)
  SharedObject copy(other);
  std::swap(object_, copy.object_);
  std::swap(count_, copy.count_);
  return *this;
}

SharedObject::~SharedObject() {
  if (--count_->owners > 0) return;
  count_->destroy(object_);
  delete count_;
}

}  // namespace confute::internal
