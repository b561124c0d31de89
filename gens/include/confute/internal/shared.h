// A type-erased std::shared_ptr, because including <memory> would add a tenth to every compile.
#pragma once

#include <utility>

namespace confute::internal {

class SharedObject {
 public:
  template <class T>
  static SharedObject Make(T object) {
    return SharedObject(new T(std::move(object)), [](void* held) { delete static_cast<T*>(held); });
  }

  SharedObject(const SharedObject& other);
  SharedObject& operator=(const SharedObject& other);
  ~SharedObject();

  void* get() const { return object_; }

 private:
  struct Count;

  SharedObject(void* object, void (*destroy)(void*));

  void* object_;
  Count* count_;
};

}  // namespace confute::internal
