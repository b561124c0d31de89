// A script describes the sequences of events that a stage may make:
//
//   using namespace confute::script;
//   Script visit = {Open{}, Repeat(0, 5, OneOf({Free<Deposit>(), Withdraw{10}})), Maybe(Close{})};
#pragma once

#include <confute/events.h>

#include <any>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

namespace confute {
namespace internal {

struct ScriptNode;
using SharedScript = std::shared_ptr<const ScriptNode>;

SharedScript EventNode(const EventKind& kind, std::any prototype, FieldMask free_fields);

}  // namespace internal

namespace script {

// Copies share their parts.
class Script {
 public:
  // No event at all.
  Script();

  // NOLINTBEGIN(google-explicit-constructor)
  // This event, as it is.
  template <internal::PlainStruct E>
  Script(E event) : Script(internal::EventNode(internal::kEventKind<E>, std::move(event), 0)) {}

  // All of these, in order.
  Script(std::initializer_list<Script> parts);
  Script(const std::vector<Script>& parts);
  // NOLINTEND(google-explicit-constructor)

  explicit Script(internal::SharedScript node) : node_(std::move(node)) {}
  friend const internal::SharedScript& NodeOf(const Script& script) { return script.node_; }

 private:
  internal::SharedScript node_;
};

// An event whose fields are all left to the search.
template <internal::PlainStruct E>
Script Free() {
  return Script(internal::EventNode(internal::kEventKind<E>, {}, internal::kEveryField));
}

// The event, with these fields left to the search: Free(Add{.level = 1}, &Add::price).
template <internal::PlainStruct E, class... Fields>
Script Free(E event, Fields E::*... fields) {
  static_assert(sizeof...(fields) > 0, "Name the free fields, or use Free<Event>() for all.");
  const auto addresses = internal::AddressesOfFields(event);
  const internal::EventFields all(internal::kEventKind<E>, addresses.data());
  const internal::FieldMask free_fields =
      ((internal::FieldMask{1} << all.IndexOf(__builtin_addressof(event.*fields))) | ...);
  return Script(internal::EventNode(internal::kEventKind<E>, std::move(event), free_fields));
}

// Any of the stage's events, with all fields free. Shrinks towards the shortest, then the first.
Script AnyEvent();

// One of the scripts. Shrinks towards the shortest, then the first.
Script OneOf(const std::vector<Script>& alternatives);

template <class... More>
Script OneOf(const Script& first, const Script& second, const More&... more) {
  return OneOf(std::vector<Script>{first, second, more...});
}

// The script, or nothing.
Script Maybe(const Script& script);

// Repeats the script, with new choices each time. Shrinks towards fewer repeats.
Script Repeat(size_t count, const Script& script);
Script Repeat(size_t min_count, size_t max_count, const Script& script);

}  // namespace script

using script::Script;

}  // namespace confute
