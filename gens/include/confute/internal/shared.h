// Shared ownership of an object of any type. <memory> would add a tenth to every compile.
#pragma once

#include <utility>

namespace confute::internal {

class Shared {
 public:
  template <class T>
  static Shared Holding(T object) {
    return Shared(new T(std::move(object)), [](void* held) { delete static_cast<T*>(held); });
  }

  Shared(const Shared& other);
  Shared& operator=(const Shared& other);
  ~Shared();

  void* get() const { return object_; }

 private:
  struct Count;

  Shared(void* object, void (*destroy)(void*));

  void* object_;
  Count* count_;
};

}  // namespace confute::internal
