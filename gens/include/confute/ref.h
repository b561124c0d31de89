// Fields by which one command of a state machine hands a result to later ones.
//
//   struct Open {
//     confute::New<int> fd;
//     void Run(Disk& disk) const { fd.Set(disk.Open()); }
//     void Apply(Files& files) const { files[fd] = ""; }
//   };
//   struct Close {
//     confute::Consumed<int> fd;
//     void Run(Disk& disk) const { disk.Close(*fd); }
//     void Apply(Files& files) const { files.erase(fd); }
//   };
//
// A model knows a result only by its id: the value exists while the program runs, for Run to use.
#pragma once

#include <confute/gen/any.h>
#include <confute/source.h>

#include <compare>
#include <cstdint>
#include <utility>

namespace confute {
namespace internal {

enum class RefUse : uint8_t { kNew, kBorrow, kConsume };

uint8_t DrawRef(Source& source, Tag tag, uint32_t type, RefUse use);
void KeepResult(uint8_t id, uint32_t type, void* value, void (*destroy)(void*));
void* KeptResult(uint8_t id, uint32_t type);

template <class Field, class T, RefUse kUse>
struct RefGenerator : NodeGenerator<RefGenerator<Field, T, kUse>, Field> {
  static RefGenerator Get() { return {}; }
  static Field DrawNode(Source& source, Tag tag) {
    return {DrawRef(source, tag, kTypeId<T>, kUse)};
  }
};

}  // namespace internal

// Borrows an earlier result of this type. While there is none, the command does not run.
template <class T>
struct Ref {
  uint8_t id = 0;

  T& operator*() const { return *operator->(); }
  T* operator->() const { return static_cast<T*>(internal::KeptResult(id, internal::kTypeId<T>)); }
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0.
  friend auto operator<=>(Ref, Ref) = default;
};

// Takes an earlier result of this type, which no later command can then use.
template <class T>
struct Consumed {
  uint8_t id = 0;

  T& operator*() const { return *Ref<T>(*this); }
  T* operator->() const { return Ref<T>(*this).operator->(); }
  operator Ref<T>() const { return {id}; }  // NOLINT(google-explicit-constructor)
};

// A result that this command makes. Its Run must set it.
template <class T>
struct New {
  uint8_t id = 0;

  T& Set(T value) const {
    T* const kept = new T(std::move(value));
    internal::KeepResult(id, internal::kTypeId<T>, kept,
                         [](void* p) { delete static_cast<T*>(p); });
    return *kept;
  }
  operator Ref<T>() const { return {id}; }  // NOLINT(google-explicit-constructor)
};

template <class T>
struct DefaultGenerator<Ref<T>> : internal::RefGenerator<Ref<T>, T, internal::RefUse::kBorrow> {};
template <class T>
struct DefaultGenerator<Consumed<T>>
    : internal::RefGenerator<Consumed<T>, T, internal::RefUse::kConsume> {};
template <class T>
struct DefaultGenerator<New<T>> : internal::RefGenerator<New<T>, T, internal::RefUse::kNew> {};

// Most ids resolve to the same few results, so reports do not say whether an id matters.
template <class T>
inline constexpr bool internal::kIsExplained<Ref<T>> = false;
template <class T>
inline constexpr bool internal::kIsExplained<Consumed<T>> = false;
template <class T>
inline constexpr bool internal::kIsExplained<New<T>> = false;

}  // namespace confute
